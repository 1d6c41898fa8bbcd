// The least that an emulator has around the recipe. ./run weighs it.
#include <array>

#include "bare_vulkan.hpp"
#include "counter_pass.hpp"
#include "must.hpp"

namespace {

// NOLINTBEGIN(readability-identifier-naming): the recipe takes Vulkan's own names.
struct Functions {
    PFN_vkCmdCopyQueryPoolResults vkCmdCopyQueryPoolResults = ::vkCmdCopyQueryPoolResults;
    PFN_vkCmdFillBuffer vkCmdFillBuffer = ::vkCmdFillBuffer;
    PFN_vkCmdPipelineBarrier vkCmdPipelineBarrier = ::vkCmdPipelineBarrier;
    PFN_vkCmdBeginConditionalRenderingEXT vkCmdBeginConditionalRenderingEXT = nullptr;
    PFN_vkCmdEndConditionalRenderingEXT vkCmdEndConditionalRenderingEXT = nullptr;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

int main() {
    const upsweep::vulkan::AttachInfo host = make_device();
    std::array<void*, 3> mapped = {};
    const auto buffer = [&](std::size_t number) {
        return make_mapped_buffer(host, 2 * example::slot_bytes, &mapped[number]);
    };
    const example::CounterBuffers buffers = {buffer(0), buffer(1), buffer(2)};
    constexpr std::uint64_t count_so_far = 5'000'000'000;
    *static_cast<std::uint64_t*>(mapped[0]) = count_so_far;
    auto* const sums = static_cast<std::uint64_t*>(mapped[2]);
    sums[0] = sums[1] = 1;

    const auto device = must(upsweep::vulkan::attach(host));
    const auto scan = must(example::create_counter_scan(*device));
    upsweep::vulkan::Encoder encoder(*device);
    VkCommandBuffer commands = begin_commands(host.device);
    encoder.begin(commands, 1);

    example::CounterLog log;
    const VkDeviceSize before_reset = log.report() / example::slot_bytes;
    log.reset();
    const VkDeviceSize after_reset = log.report() / example::slot_bytes;
    const Functions functions;
    const example::CounterPass pass(functions, *scan, encoder);
    (void)must(pass.sum(commands, buffers, log.take(), std::nullopt));
    submit_and_wait(host.device, commands);
    return sums[before_reset] == count_so_far && sums[after_reset] == 0 ? EXIT_SUCCESS
                                                                        : EXIT_FAILURE;
}
