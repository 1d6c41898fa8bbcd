#include <array>
#include <cstdlib>
#include <new>

#include "host_fixture.hpp"

namespace {

thread_local std::size_t allocations = 0;

}  // namespace

// Sanitizers replace each form apart, so all forms that pair with ours are ours too.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
    ++allocations;
    return std::malloc(bytes == 0 ? 1 : bytes);
}

void* operator new(std::size_t bytes) {
    void* const block = operator new(bytes, std::nothrow);
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*bytes*/) noexcept {
    std::free(block);
}

namespace upsweep::test {
namespace {

class Heap : public HostFixture {
protected:
    /// The driver and validation allocate, so the commands stop short of them.
    Heap() {
        const auto drop = [](auto... /*arguments*/) {};
        spy.replace<&vkCmdBindPipeline>(drop);
        spy.replace<&vkCmdBindDescriptorSets>(drop);
        spy.replace<&vkCmdPushDescriptorSetKHR>(drop);
        spy.replace<&vkUpdateDescriptorSets>(drop);
        spy.replace<&vkCmdPushConstants>(drop);
        spy.replace<&vkCmdDispatch>(drop);
        spy.replace<&vkCmdPipelineBarrier>(drop);
        spy.replace<&vkCmdBeginDebugUtilsLabelEXT>(drop);
        spy.replace<&vkCmdEndDebugUtilsLabelEXT>(drop);
        spy.calls.reserve(1U << 18);
    }
};

TEST_F(Heap, IsLeftAloneByAWarmEncoder) {
    for (const bool push : {false, host().features.push_descriptors}) {
        vulkan::AttachInfo info = spied_info();
        info.features.push_descriptors = push;
        info.debug_labels = true;
        const std::size_t cold = allocations;
        const vulkan::Device device = must(vulkan::attach(info));
        ASSERT_GT(allocations, cold);
        const Scan scan = must(Scan::create(device, {.layout = Layout::reset_list}));
        const Reduce reduce = must(Reduce::create(device));
        const Compact compact = must(Compact::create(device));
        const Sort sort = must(Sort::create(device));
        vulkan::Encoder encoder(device);
        example::Commands commands(host());
        VkCommandBuffer command_buffer = commands.begin();

        // No command reaches the driver, so the buffers need not exist.
        const auto buffer = [](std::uint64_t number) { return Range{number, 0, 1U << 24}; };
        const std::array<std::uint64_t, 2> resets = {3, 900};
        const auto record_frame = [&](std::uint64_t frame) {
            encoder.release(frame - 3);
            encoder.begin(command_buffer, frame);
            for (const std::uint64_t count : {std::uint64_t{1000}, many}) {
                must(scan.record(encoder, {buffer(1),
                                           buffer(2),
                                           count,
                                           buffer(3),
                                           buffer(4),
                                           buffer(4),
                                           {},
                                           {},
                                           resets}));
                must(reduce.record(encoder, {buffer(1), buffer(2), count, buffer(3)}));
                must(compact.record(
                    encoder, {buffer(1), buffer(2), count, buffer(3), buffer(4), buffer(5)}));
                must(sort.record(encoder, {buffer(1), buffer(2), count, buffer(3)}));
                must(encoder.barrier());
            }
        };
        for (std::uint64_t frame = 3; frame < 7; ++frame) {
            record_frame(frame);
        }
        spy.calls.clear();
        const std::size_t warm = allocations;
        for (std::uint64_t frame = 7; frame < 50; ++frame) {
            record_frame(frame);
        }
        EXPECT_EQ(allocations - warm, 0) << "push descriptors: " << push;
        EXPECT_GE(spy.count("vkCmdDispatch"), 43 * 8);
    }
}

}  // namespace
}  // namespace upsweep::test
