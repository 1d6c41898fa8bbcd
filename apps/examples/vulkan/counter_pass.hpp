// Turns the results of occlusion queries into the running sample counter that a console has. Copy
// this file into your emulator, and include it after your Vulkan loader's header.

#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#if __has_include("upsweep.hpp")
#include "upsweep.hpp"
#else
#include <upsweep/vulkan.hpp>
#endif

namespace example {

inline constexpr std::size_t slot_bytes = sizeof(std::uint64_t);

inline upsweep::Result<upsweep::Scan> create_counter_scan(const upsweep::Device& device) {
    upsweep::ScanOptions options;
    options.type = upsweep::Type::u64;
    options.layout = upsweep::Layout::reset_list;
    options.algorithm = upsweep::Algorithm::one_workgroup;
    return upsweep::Scan::create(device, options);
}

/// The slots of one sum, in the order of drawing, and the resets among them.
struct Batch {
    /// Neighbouring queries of one pool. With no pool, it stands for slots of zero.
    struct Run {
        VkQueryPool pool = VK_NULL_HANDLE;
        std::uint32_t first = 0;
        std::uint32_t count = 1;
    };

    std::vector<Run> runs = {};
    std::size_t slots = 0;
    std::vector<std::uint64_t> resets = {};
};

/// Follows the game's commands, on the thread that takes them. It makes no Vulkan call. End the
/// open query before `reset`, `report` and `take`.
class CounterLog {
public:
    /// A query whose samples count.
    void add(VkQueryPool pool, std::uint32_t query) { unreported_.push_back({pool, query}); }

    /// Slots since the last report are never read, so their queries may be recycled at once.
    void reset() {
        unreported_.clear();
        if (batch_.resets.empty() || batch_.resets.back() != batch_.slots) {
            batch_.resets.push_back(batch_.slots);
        }
    }

    /// Gives the byte offset, in the sums of the next batch, of the counter as it is now.
    [[nodiscard]] VkDeviceSize report() {
        const std::uint64_t era_start = batch_.resets.empty() ? 0 : batch_.resets.back();
        if (unreported_.empty() && batch_.slots == era_start) {
            add(VK_NULL_HANDLE, 0);  // Nothing was drawn, but the report needs a sum to read.
        }
        keep_unreported();
        return (batch_.slots - 1) * slot_bytes;
    }

    /// Sum every batch, in order. It has the slots after its last report too: the next goes on
    /// from them.
    [[nodiscard]] Batch take() {
        keep_unreported();
        return std::exchange(batch_, {});
    }

private:
    void keep_unreported() {
        std::vector<Batch::Run>& runs = batch_.runs;
        for (const Batch::Run& slot : unreported_) {
            if (!runs.empty() && runs.back().pool == slot.pool &&
                runs.back().first + runs.back().count == slot.first) {
                ++runs.back().count;
            } else {
                runs.push_back(slot);
            }
        }
        batch_.slots += unreported_.size();
        unreported_.clear();
    }

    Batch batch_;
    std::vector<Batch::Run> unreported_;
};

/// All need storage usage. Every batch may use the same ones.
struct CounterBuffers {
    /// `slot_bytes`, zero at first. It carries the count from batch to batch.
    VkBuffer counter = VK_NULL_HANDLE;
    /// `slot_bytes` for each of the batch's slots, with transfer destination usage too.
    VkBuffer slots = VK_NULL_HANDLE;
    /// As large as `slots`. Reports are read from it.
    VkBuffer sums = VK_NULL_HANDLE;
};

/// What conditional rendering was begun with, while it is active.
using Condition = std::optional<VkConditionalRenderingBeginInfoEXT>;

/// Records batches, on the thread that has the command buffer. `Functions` is your table of device
/// functions under their own names, such as `VolkDeviceTable`.
template <typename Functions>
class CounterPass {
public:
    CounterPass(const Functions& functions, const upsweep::Scan& scan, upsweep::Encoder& encoder)
        : vk_(functions), scan_(scan), encoder_(encoder) {}

    /// `commands` is the encoder's, outside a render pass. Afterwards copies and compute shaders
    /// may read the sums. A false predicate would drop the dispatches, so `active` is paused.
    upsweep::Result<void> sum(VkCommandBuffer commands, const CounterBuffers& buffers,
                              const Batch& batch, const Condition& active) const {
        copy_slots(commands, buffers.slots, batch);
        if (active) {
            vk_.vkCmdEndConditionalRenderingEXT(commands);
        }
        upsweep::Result<void> status = scan_in_pieces(commands, buffers, batch);
        barrier(commands);
        if (active) {
            vk_.vkCmdBeginConditionalRenderingEXT(commands, &*active);
        }
        return status;
    }

private:
    /// The scan needs no scratch for so many.
    static constexpr std::size_t piece_slots = 65'536;

    void copy_slots(VkCommandBuffer commands, VkBuffer slots, const Batch& batch) const {
        VkDeviceSize offset = 0;
        for (const Batch::Run& run : batch.runs) {
            if (run.pool == VK_NULL_HANDLE) {
                vk_.vkCmdFillBuffer(commands, slots, offset, run.count * slot_bytes, 0);
            } else {
                vk_.vkCmdCopyQueryPoolResults(commands, run.pool, run.first, run.count, slots,
                                              offset, slot_bytes,
                                              VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
            }
            offset += run.count * slot_bytes;
        }
    }

    /// Each piece goes on from the counter. An empty batch is one piece, since it may reset.
    upsweep::Result<void> scan_in_pieces(VkCommandBuffer commands, const CounterBuffers& buffers,
                                         const Batch& batch) const {
        auto reset = batch.resets.begin();
        std::size_t first = 0;
        do {
            const std::size_t count = std::min<std::size_t>(batch.slots - first, piece_slots);
            std::vector<std::uint64_t> resets;
            for (; reset != batch.resets.end() && *reset <= first + count; ++reset) {
                resets.push_back(*reset - first);
            }
            barrier(commands);
            if (upsweep::Result<void> status = scan_piece(buffers, first, count, resets); !status) {
                return status;
            }
            first += count;
        } while (first < batch.slots);
        return {};
    }

    upsweep::Result<void> scan_piece(const CounterBuffers& buffers, std::size_t first,
                                     std::size_t count, upsweep::Span<std::uint64_t> resets) const {
        using upsweep::vulkan::range;
        upsweep::ScanArguments arguments;
        arguments.input = range(buffers.slots, first * slot_bytes, count * slot_bytes);
        arguments.output = range(buffers.sums, first * slot_bytes, count * slot_bytes);
        arguments.count = count;
        arguments.total = range(buffers.counter, 0, slot_bytes);
        arguments.initial = arguments.total;
        arguments.resets = resets;
        return scan_.record(encoder_, arguments);
    }

    /// Orders copies and compute work, each after both.
    void barrier(VkCommandBuffer commands) const {
        const VkPipelineStageFlags stages =
            VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
        const VkAccessFlags writes = VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT;
        const VkAccessFlags reads = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_SHADER_READ_BIT;
        const VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, writes,
                                        reads | writes};
        vk_.vkCmdPipelineBarrier(commands, stages, stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
    }

    const Functions& vk_;
    const upsweep::Scan& scan_;
    upsweep::Encoder& encoder_;
};

}  // namespace example
