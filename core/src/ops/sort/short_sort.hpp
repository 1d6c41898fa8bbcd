#pragma once

#include <vector>

#include "interface/sort_merge.h"
#include "kernel/factory.hpp"
#include "ops/sort/job.hpp"

namespace upsweep::internal {

/// Sorts lines that fit a tile, in shared memory and with no scratch. Where the device has too few
/// slots for one dispatch, they are sorted once for the payload, and again for the rest.
class ShortSort {
public:
    struct List {
        ListOf contents = ListOf::nothing;
        Range range = {};
    };

    ShortSort(KernelFactory& factory, const SortJob& job);

    [[nodiscard]] const Parameters& kernel() const { return kernels_.back()->parameters(); }
    [[nodiscard]] std::uint32_t longest_line() const { return kernel().tile(); }
    /// Whether one workgroup can take a call's segments, straight from their offsets.
    [[nodiscard]] bool takes_offsets(const SortCall& call) const;

    void record(CommandSink& sink, const SortCall& call, const List& list) const;

private:
    [[nodiscard]] std::uint32_t workgroups(const MergeConstants& constants) const;

    SortJob job_;
    std::uint32_t max_workgroups_;
    std::vector<KernelPtr> kernels_;
};

}  // namespace upsweep::internal
