#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "host.hpp"

namespace example {

inline constexpr std::size_t slot_bytes = sizeof(std::uint64_t);

// [create]
inline upsweep::Result<upsweep::Scan> create_counter_scan(const upsweep::Device& device) {
    upsweep::ScanOptions options;
    options.type = upsweep::Type::u64;
    options.layout = upsweep::Layout::reset_list;
    options.algorithm = upsweep::Algorithm::one_workgroup;
    return upsweep::Scan::create(device, options);
}
// [/create]

// [batch]
/// The slots that have been copied for the next sum, and the resets among them.
struct Batch {
    std::uint64_t era = 0;
    std::size_t slots = 0;
    std::vector<std::uint64_t> resets = {};

    /// Gives the place to copy a run of slots to. Their era is the number of resets before them.
    std::size_t append(std::size_t count, std::uint64_t their_era) {
        if (std::exchange(era, their_era) != their_era) {
            resets.push_back(slots);
        }
        return std::exchange(slots, slots + count);
    }

    Batch take() { return std::exchange(*this, Batch{era}); }
};
// [/batch]

/// Turns the results of occlusion queries into the running counter that a console has.
struct CounterPass {
    const upsweep::Scan& scan;
    upsweep::Encoder& encoder;
    /// `scan.scratch_size()` of the largest batch.
    upsweep::Range scratch;

    // [sum]
    upsweep::Result<void> sum(VkBuffer counter, VkBuffer sums, VkBuffer slots,
                              const Batch& batch) const {
        upsweep::ScanArguments arguments;
        arguments.input = upsweep::vulkan::range(slots, 0, batch.slots * slot_bytes);
        arguments.output = upsweep::vulkan::range(sums, 0, batch.slots * slot_bytes);
        arguments.count = batch.slots;
        arguments.scratch = scratch;
        arguments.total = upsweep::vulkan::range(counter, 0, slot_bytes);
        arguments.initial = arguments.total;
        arguments.resets = batch.resets;
        return scan.record(encoder, arguments);
    }
    // [/sum]
};

}  // namespace example
