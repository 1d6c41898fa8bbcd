#pragma once

#include <gmock/gmock.h>

#include <cstdint>
#include <string>
#include <vector>

#include "host_context.h"
#include "spy.hpp"
#include "support/devices.hpp"
#include "support/results.hpp"

namespace upsweep::test {

using Words = std::vector<std::uint32_t>;

/// GL and ES, unless the environment narrows them.
std::vector<Api> gl_apis();
std::string api_name(const testing::TestParamInfo<Api>& info);

/// A context of the host's own, current from its creation.
class HostContext {
public:
    explicit HostContext(Api api);
    HostContext(const HostContext&) = delete;
    HostContext& operator=(const HostContext&) = delete;
    ~HostContext() { host_context_destroy(&host_); }

private:
    host_context host_ = {};
};

/// Attaches to the current context through `spying_loader`.
gl::Device attach_spied(gl::AttachInfo info = {});

/// A buffer that lives as long as the current context. On desktop GL it is immutable, and the CPU
/// can neither map nor update it.
Range upload(const Words& words);
Words download(const Range& range);

/// A u32 sum, in multi-pass so that a long one takes several kernels and barriers.
Scan create_sum(const Device& device);

/// Buffers for one call of a sum, with garbage in scratch and in a guard word around each range.
class SumJob {
public:
    static constexpr std::uint32_t many_tiles = 100'003;

    explicit SumJob(const Scan& scan, std::uint32_t count = many_tiles);

    [[nodiscard]] const ScanArguments& arguments() const { return arguments_; }
    [[nodiscard]] testing::AssertionResult is_done() const;

private:
    Words expected_;
    ScanArguments arguments_;
};

/// Each test gets a new context and spy, and fails if it leaves a GL error behind.
class HostTest : public testing::TestWithParam<Api> {
protected:
    HostTest();
    void TearDown() override { EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}); }

private:
    HostContext context_{GetParam()};
};

}  // namespace upsweep::test

#define UPSWEEP_ON_GL_APIS(suite)                                                  \
    INSTANTIATE_TEST_SUITE_P(Apis, suite, testing::ValuesIn(gl_apis()), api_name); \
    GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(suite)
