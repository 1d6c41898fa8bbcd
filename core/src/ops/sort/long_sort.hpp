#pragma once

#include "ops/sort/radix_passes.hpp"

namespace upsweep::internal {

/// Sorts lines that outgrow a tile. Before and after the radix passes it widens and narrows keys,
/// gathers a payload by the sorted indices, and takes the first keys of each line.
class LongSort {
public:
    LongSort(KernelFactory& factory, const SortJob& job, ShortLengths short_lengths);

    [[nodiscard]] const RadixPasses& passes() const { return passes_; }
    [[nodiscard]] std::uint32_t max_count() const { return max_count_; }
    [[nodiscard]] std::uint64_t scratch_size(std::uint32_t count) const;

    /// Segments must have been surveyed.
    void record(CommandSink& sink, const SortCall& call) const;

private:
    /// Where the scratch's arrays start, in words for each key. The spare keys come first.
    struct Arrays {
        std::uint32_t spare_carried = 0;
        std::uint32_t home_keys = 0;
        std::uint32_t home_indices = 0;
        std::uint32_t end = 0;
    };

    struct Move {
        const BuiltKernel& kernel;
        Range from;
        Range to;
        std::uint32_t element_units = 1;
        Range indices = {};
    };

    [[nodiscard]] bool gathers() const;
    [[nodiscard]] Arrays lay_out() const;
    [[nodiscard]] Range array(const SortCall& call, std::uint32_t start, std::uint32_t words) const;
    [[nodiscard]] SortData home_of(const SortCall& call) const;
    void move(CommandSink& sink, RadixPasses::State state, const Move& what) const;
    SortData bring_in(CommandSink& sink, const RadixPasses::State& state, const SortCall& call,
                      const SortData& spare, const SortData& home) const;
    void take_out(CommandSink& sink, RadixPasses::State state, const SortCall& call,
                  const SortData& home) const;

    SortJob job_;
    Carried carried_;
    RadixPasses passes_;
    Arrays arrays_;
    /// Usually few of the tiles that segments could have exist.
    std::uint32_t max_move_workgroups_;
    std::uint32_t max_count_ = 0;
    KernelPtr word_mover_;
    /// The same as the word mover, unless keys are narrow.
    KernelPtr key_widener_;
    KernelPtr key_narrower_;
};

}  // namespace upsweep::internal
