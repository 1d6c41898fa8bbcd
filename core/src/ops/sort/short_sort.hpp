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
    [[nodiscard]] std::uint32_t longest_merged() const {
        return merging_.back()->parameters().tile();
    }
    [[nodiscard]] std::uint32_t longest_line() const { return kernel_for(UINT32_MAX).tile(); }
    [[nodiscard]] ShortLengths lengths() const { return {longest_merged(), longest_line()}; }
    /// Whether one workgroup can take a call's segments, straight from their offsets.
    [[nodiscard]] bool takes_offsets(const SortCall& call) const;

    void record(CommandSink& sink, const SortCall& call, const List& list) const;

private:
    [[nodiscard]] bool merges_rows(std::uint64_t length) const;
    [[nodiscard]] std::uint32_t workgroups(bool merges, const MergeConstants& constants) const;

    SortJob job_;
    std::uint32_t max_workgroups_;
    std::uint32_t max_looping_workgroups_;
    std::vector<KernelPtr> merging_;
    /// Empty unless the tuning has a shape for it, which fits the device.
    std::vector<KernelPtr> by_radix_;
};

}  // namespace upsweep::internal
