#pragma once

#include <vector>

#include "interface/sort_merge.h"
#include "kernel/factory.hpp"
#include "ops/sort/job.hpp"

namespace upsweep::internal {

/// Sorts lines that fit a tile, in shared memory and with no scratch: by merging, or the longer
/// ones by radix. Where the device has too few slots for one dispatch, they are sorted once for the
/// payload, and again for the rest.
class ShortSort {
public:
    struct List {
        ListOf contents = ListOf::nothing;
        Range range = {};
    };

    ShortSort(KernelFactory& factory, const SortJob& job);

    /// The kernel that sorts rows of this length.
    [[nodiscard]] const Parameters& kernel_for(std::uint64_t length) const;
    [[nodiscard]] std::uint32_t longest_merged() const { return sorters_.front().kernel().tile(); }
    [[nodiscard]] std::uint32_t longest_line() const { return sorters_.back().kernel().tile(); }
    [[nodiscard]] ShortLengths lengths() const {
        return {longest_merged(), kernel_for(longest_merged() + 1).tile(), longest_line()};
    }
    /// Whether one workgroup can take a call's segments, straight from their offsets.
    [[nodiscard]] bool takes_offsets(const SortCall& call) const;

    void record(CommandSink& sink, const SortCall& call, const List& list) const;

private:
    /// The kernels of one tile, which run in turn.
    struct Sorter {
        [[nodiscard]] const Parameters& kernel() const { return turns.back()->parameters(); }

        std::vector<KernelPtr> turns;
    };

    [[nodiscard]] const Sorter& sorter_for(std::uint64_t length) const;
    [[nodiscard]] std::uint32_t workgroups(const Sorter& sorter,
                                           const MergeConstants& constants) const;
    void run(CommandSink& sink, const Sorter& sorter, const Buffers& buffers,
             MergeConstants constants) const;

    SortJob job_;
    std::uint32_t max_workgroups_;
    std::uint32_t max_looping_workgroups_;
    /// By ascending tiles. The first merges. One by radix follows for each shape that the tuning
    /// has and the device allows.
    std::vector<Sorter> sorters_;
};

}  // namespace upsweep::internal
