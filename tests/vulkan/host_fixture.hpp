#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <functional>
#include <memory>

#include "host.hpp"
#include "spy.hpp"
#include "support/results.hpp"
#include "verify/subject.hpp"

namespace upsweep::test {

/// No optional feature, and so no robust buffer access either.
std::unique_ptr<example::Host> bare_vulkan_1_0_host();
/// Vulkan 1.1, with all that upsweep recommends.
std::unique_ptr<example::Host> featured_host();
/// The same, with VK_EXT_conditional_rendering.
std::unique_ptr<example::Host> conditional_host();

/// With all that the host enabled, but push descriptors.
vulkan::AttachInfo attach_info(const example::Host& host);

/// Lets the case runner work on a host's device, in buffers with storage usage only.
standalone::Gpu attach_gpu(const example::Host& host, const vulkan::AttachInfo& info);

/// Records in a new command buffer, submits and waits.
void run_commands(const example::Host& host, const std::function<void(VkCommandBuffer)>& record);

/// Past one tile on any device.
inline constexpr std::uint64_t many = 100'003;

/// The buffers for an inclusive u32 sum.
class Sum {
public:
    Sum(const example::Host& host, const Scan& scan, std::uint64_t count);

    /// New input, and garbage in the output and the scratch.
    void fill(std::uint64_t seed);
    [[nodiscard]] ScanArguments arguments() const;
    [[nodiscard]] bool is_right(std::uint32_t initial = 0) const;

private:
    std::uint64_t count_;
    example::Buffer input_;
    example::Buffer output_;
    example::Buffer scratch_;
};

/// Fails on any report of validation, which covers objects left when the device is destroyed.
class HostFixture : public testing::Test {
protected:
    explicit HostFixture(std::unique_ptr<example::Host> opened = featured_host())
        : host_(std::move(opened)) {}
    ~HostFixture() override;

    [[nodiscard]] const example::Host& host() const { return *host_; }
    [[nodiscard]] vulkan::AttachInfo spied_info() const {
        return spy.intercept(attach_info(*host_));
    }

    Spy spy;

private:
    std::unique_ptr<example::Host> host_;
    unsigned earlier_reports_ = example::validation_reports();
};

}  // namespace upsweep::test
