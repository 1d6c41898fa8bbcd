#include <future>
#include <latch>
#include <memory>

#include "allocations.hpp"
#include "fill_kernel.hpp"
#include "host.hpp"

namespace upsweep::test {
namespace {

using testing::AnyOf;
using testing::Each;
using testing::IsEmpty;
using testing::Key;
using testing::StartsWith;

using Host = HostTest;

/// Shaders and programs that exist in the context. Drivers hand out small names.
int live_objects() {
    int count = 0;
    for (GLuint name = 1; name < 4096; ++name) {
        count += glIsShader(name) + glIsProgram(name);
    }
    return count;
}

TEST_P(Host, AttachingOnlyAsksQuestions) {
    const gl::Device device = attach_spied();
    const gl::Encoder encoder(device);
    EXPECT_EQ(device.capabilities().api, GetParam());
    EXPECT_THAT(spy().calls, Each(Key(StartsWith("Get"))));
}

TEST_P(Host, NoFunctionThatWaitsReadsOrAllocatesBuffersIsEvenLoaded) {
    std::vector<std::string> names;
    const auto loader = [&names](const char* name) {
        names.emplace_back(name);
        return eglGetProcAddress(name);
    };
    must(gl::attach({.get_proc_address = loader, .debug_labels = true}));
    EXPECT_THAT(names, testing::Contains("glDispatchCompute"));
    EXPECT_THAT(names, Each(testing::Not(testing::ContainsRegex(
                           "Error|Reset|Finish|Flush|Sync|Map|Buffers|Data|Storage"))));
}

TEST_P(Host, RecordingOnlyBindsDispatchesAndOrders) {
    const gl::Device device = attach_spied();
    gl::Encoder encoder(device);
    const Scan scan = create_sum(device);
    const SumJob job(scan);
    spy().calls.clear();
    const std::uint64_t before = bench::allocations_of_this_thread() - spy().allocations;
    must(scan.record(encoder, job.arguments()));
    EXPECT_EQ(bench::allocations_of_this_thread() - spy().allocations, before);
    EXPECT_THAT(spy().calls,
                Each(Key(AnyOf(StartsWith("GetInteger"), StartsWith("BindBuffer"), "UseProgram",
                               "Uniform4uiv", "DispatchCompute", "MemoryBarrier"))));
    EXPECT_GT(spy().calls["MemoryBarrier"], 0);
    EXPECT_TRUE(job.is_done());
}

TEST_P(Host, ARefusedCallAndACheckMakeNoGlCall) {
    const gl::Device device = attach_spied();
    gl::Encoder encoder(device);
    const Scan scan = create_sum(device);
    ScanArguments arguments = SumJob(scan).arguments();
    spy().calls.clear();
    EXPECT_TRUE(scan.check(arguments));
    arguments.scratch.size = 4;
    EXPECT_TRUE(refused(scan.record(encoder, arguments), ErrorCode::invalid_argument, "scratch"));
    EXPECT_THAT(spy().calls, IsEmpty());
}

TEST_P(Host, U64NeedsNoFeatureAndTheSinglePassCanBeForbidden) {
    const gl::Device device = attach_spied({.allow_subgroups = false, .allow_single_pass = false});
    EXPECT_TRUE(refused(Scan::create(device, {.algorithm = Algorithm::single_pass}),
                        ErrorCode::unsupported, "single"));
    gl::Encoder encoder(device);
    const Scan scan = must(Scan::create(device, {.type = Type::u64}));
    const Range output = upload(Words(4));
    must(scan.record(encoder, {.input = upload({0xFFFFFFFF, 0, 2, 5}),
                               .output = output,
                               .count = 2,
                               .scratch = upload(Words(scan.scratch_size(2) / 4 + 1))}));
    EXPECT_EQ(download(output), (Words{0xFFFFFFFF, 0, 1, 6}));
}

TEST_P(Host, LabelsAreOptIn) {
    for (const bool labels : {false, true}) {
        const gl::Device device = attach_spied({.debug_labels = labels});
        gl::Encoder encoder(device);
        const Scan scan = create_sum(device);
        must(scan.record(encoder, SumJob(scan).arguments()));
        EXPECT_EQ(spy().calls["ObjectLabel"], labels ? spy().calls["LinkProgram"] : 0);
        EXPECT_EQ(spy().calls["PushDebugGroup"], labels ? 1 : 0);
        EXPECT_EQ(spy().calls["PopDebugGroup"], labels ? 1 : 0);
        spy().calls.clear();
    }
}

TEST_P(Host, RepeatedAttachingLeavesNoObject) {
    for (int round = 0; round < 20; ++round) {
        const gl::Device device = attach_spied();
        gl::Encoder encoder(device);
        const Kernel kernel = must(Kernel::create(device, fill_kernel()));
        must(encoder.dispatch(
            kernel, {.buffers = {upload({0})}, .constants = &round, .constant_bytes = 4}));
        ASSERT_EQ(live_objects(), 1);
    }
    EXPECT_EQ(live_objects(), 0);
}

TEST_P(Host, AKernelThatFailsPartWayThroughAnOperationLeavesNoObject) {
    const gl::Device device = attach_spied();
    create_sum(device);
    const int kernels = spy().calls["LinkProgram"];
    ASSERT_GT(kernels, 1);
    for (const char* function : {"CreateProgram", "CreateShader", "CompileShader", "LinkProgram"}) {
        spy() = {.calls = {}, .dropped_function = function, .dropped_call = kernels};
        EXPECT_FALSE(Scan::create(device, {.algorithm = Algorithm::multi_pass})) << function;
        EXPECT_EQ(live_objects(), 0) << function;
    }
    spy() = {};
    gl::Encoder encoder(device);
    const Scan scan = create_sum(device);
    const SumJob job(scan);
    must(scan.record(encoder, job.arguments()));
    EXPECT_TRUE(job.is_done());
}

TEST_P(Host, ARejectedShaderGivesItsNameAndTheDriversLogOnOneLine) {
    const std::string text =
        std::string(GetParam() == Api::gl ? "#version 430" : "#version 310 es") +
        "\nlayout(local_size_x = 1) in;\nvoid main() { misspelt = 1; }\n";
    const Shader broken = {.name = "broken", .spirv = {}, .glsl = text, .essl = text};
    const gl::Device device = attach_spied();
    const Result<Kernel> kernel = Kernel::create(device, broken);
    ASSERT_TRUE(refused(kernel, ErrorCode::failed, "broken did not compile"));
    EXPECT_THAT(kernel.error().message, testing::HasSubstr("misspelt"));
    EXPECT_EQ(kernel.error().message.find('\n'), std::string::npos);
}

TEST_P(Host, ALostContextIsSurvivedAndOnceAbandonedGetsNoCall) {
    {
        gl::Device device = attach_spied({.debug_labels = true});
        gl::Encoder encoder(device);
        const Scan scan = create_sum(device);
        const SumJob job(scan);
        spy().lost = true;
        EXPECT_TRUE(scan.record(encoder, job.arguments()));
        EXPECT_TRUE(refused(Scan::create(device), ErrorCode::device_lost, "lost"));

        device.abandon();
        spy().calls.clear();
        EXPECT_TRUE(
            refused(scan.record(encoder, job.arguments()), ErrorCode::device_lost, "abandoned"));
        EXPECT_TRUE(refused(encoder.barrier(), ErrorCode::device_lost, "abandoned"));
        EXPECT_TRUE(refused(Scan::create(device), ErrorCode::device_lost, "abandoned"));
    }
    EXPECT_THAT(spy().calls, IsEmpty());
}

TEST_P(Host, AnEncoderOfAnotherDeviceIsRefused) {
    const gl::Device device = attach_spied();
    const gl::Device other = attach_spied();
    gl::Encoder encoder(other);
    const Scan scan = create_sum(device);
    EXPECT_TRUE(refused(scan.record(encoder, SumJob(scan).arguments()), ErrorCode::invalid_argument,
                        "device"));
}

TEST_P(Host, TwoContextsWorkAtOnceOnTwoThreads) {
    std::latch both_ready(2);
    const auto work = [&both_ready](Api api, std::uint32_t count) {
        // Counts down on every way out, so that a failure cannot hang the other thread.
        std::unique_ptr<std::latch, void (*)(std::latch*)> arrival(
            &both_ready, [](std::latch* latch) { latch->count_down(); });
        const HostContext context(api);
        const gl::Device device = must(gl::attach({.get_proc_address = eglGetProcAddress}));
        gl::Encoder encoder(device);
        const Scan scan = create_sum(device);
        const SumJob job(scan, count);
        arrival.reset();
        both_ready.wait();
        for (int round = 0; round < 10; ++round) {
            must(scan.record(encoder, job.arguments()));
            must(encoder.barrier());
        }
        return job.is_done();
    };
    auto first = std::async(std::launch::async, work, GetParam(), 50'000);
    auto second = std::async(std::launch::async, work, GetParam(), 70'001);
    EXPECT_TRUE(first.get());
    EXPECT_TRUE(second.get());
}

UPSWEEP_ON_GL_APIS(Host);

}  // namespace
}  // namespace upsweep::test
