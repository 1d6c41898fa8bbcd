#include "host_fixture.hpp"

#include <algorithm>
#include <cstring>
#include <map>
#include <numeric>

#include "driver.hpp"
#include "support/devices.hpp"

namespace upsweep::test {
namespace {

using standalone::detail::Allocation;
using standalone::detail::Driver;

class HostAllocation final : public Allocation {
public:
    HostAllocation(Driver& driver, std::unique_ptr<example::Buffer> buffer)
        : Allocation(driver, buffer->range()), buffer_(std::move(buffer)) {}

private:
    std::unique_ptr<example::Buffer> buffer_;
};

class HostDriver final : public Driver {
public:
    HostDriver(const example::Host& host, const vulkan::AttachInfo& info)
        : Driver({}), host_(host), device_(must(vulkan::attach(info))), encoder_(device_) {}

    [[nodiscard]] const Device& device() const override { return device_; }

    Result<std::unique_ptr<Allocation>> allocate(std::uint64_t bytes) override {
        auto buffer = std::make_unique<example::Buffer>(host_, bytes);
        mapped_[buffer->range().buffer] = buffer->data<std::byte>();
        return {std::make_unique<HostAllocation>(*this, std::move(buffer))};
    }

    Result<void> write(const Range& range, const void* source) override {
        std::memcpy(mapped_.at(range.buffer) + range.offset, source, range.size);
        return {};
    }

    Result<void> read(const Range& range, void* destination) override {
        std::memcpy(destination, mapped_.at(range.buffer) + range.offset, range.size);
        return {};
    }

    Result<void> run(const standalone::Recording& recording) override {
        Result<void> status;
        run_commands(host_, [&](VkCommandBuffer commands) {
            encoder_.begin(commands, 0);
            status = recording(encoder_);
        });
        encoder_.release(0);
        return status;
    }

    Result<std::vector<double>> time(const standalone::Recording& /*recording*/,
                                     std::uint32_t /*repeats*/) override {
        return Error{ErrorCode::unsupported, "time: this host has no timers"};
    }

private:
    const example::Host& host_;
    vulkan::Device device_;
    vulkan::Encoder encoder_;
    std::map<std::uint64_t, std::byte*> mapped_;
};

/// NVIDIA's driver fails once it has been unloaded some thirty times. An instance keeps it loaded.
VkInstance create_lasting_instance() {
    const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
    VkInstance instance = VK_NULL_HANDLE;
    if (volkInitialize() == VK_SUCCESS) {
        vkCreateInstance(&info, nullptr, &instance);
    }
    return instance;
}

std::unique_ptr<example::Host> open_host(example::HostOptions options) {
    [[maybe_unused]] static auto* const lasting = create_lasting_instance();
    options.validate = options_of({}).validate;
    return std::make_unique<example::Host>(options);
}

}  // namespace

std::unique_ptr<example::Host> bare_vulkan_1_0_host() {
    return open_host({.api_version = VK_API_VERSION_1_0, .enable_features = false});
}

std::unique_ptr<example::Host> featured_host() {
    return open_host({});
}

std::unique_ptr<example::Host> conditional_host() {
    return open_host({.conditional_rendering = true});
}

vulkan::AttachInfo attach_info(const example::Host& host) {
    vulkan::AttachInfo info = {
        {vkGetInstanceProcAddr, host.instance, host.physical_device, host.api_version},
        host.device,
        host.features};
    info.features.push_descriptors = false;
    return info;
}

standalone::Gpu attach_gpu(const example::Host& host, const vulkan::AttachInfo& info) {
    return must(standalone::detail::make_gpu({std::make_unique<HostDriver>(host, info)}, {}));
}

void run_commands(const example::Host& host, const std::function<void(VkCommandBuffer)>& record) {
    example::Commands commands(host);
    record(commands.begin());
    commands.end();
    commands.submit();
    commands.wait();
}

Sum::Sum(const example::Host& host, const Scan& scan, std::uint64_t count)
    : count_(count),
      input_(host, count * 4),
      output_(host, count * 4),
      scratch_(host, scan.scratch_size(count)) {
    fill(count);
}

void Sum::fill(std::uint64_t seed) {
    verify::Random random(seed);
    for (const example::Buffer* buffer : {&input_, &output_, &scratch_}) {
        std::generate_n(buffer->data<std::uint32_t>(), buffer->range().size / 4,
                        [&] { return random.word(); });
    }
}

ScanArguments Sum::arguments() const {
    return {input_.range(), output_.range(), count_, scratch_.range()};
}

bool Sum::is_right(std::uint32_t initial) const {
    const auto* const input = input_.data<std::uint32_t>();
    verify::Words sums(count_);
    std::inclusive_scan(input, input + count_, sums.begin(), std::plus(), initial);
    return std::equal(sums.begin(), sums.end(), output_.data<std::uint32_t>());
}

HostFixture::~HostFixture() {
    host_.reset();
    EXPECT_EQ(example::validation_reports(), earlier_reports_);
    EXPECT_EQ(spy.live_objects, 0);
}

}  // namespace upsweep::test
