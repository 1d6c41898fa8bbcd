#pragma once

#include "ops/sort/short_sort.hpp"

namespace upsweep::internal {

/// Narrows each long row down to candidates that fit a short sort. In each round, every tile of
/// candidates keeps its own first k.
class Selection {
public:
    Selection(KernelFactory& factory, const SortJob& job, std::uint32_t short_length);

    /// Up to this, each round drops enough.
    [[nodiscard]] std::uint32_t largest_k() const;
    [[nodiscard]] std::uint64_t scratch_size(const SortCall& call) const;
    /// Gives the candidates, if the rows are long.
    ShortSort::List record(CommandSink& sink, const SortCall& call) const;

private:
    /// Of a row's candidates, after one more round.
    [[nodiscard]] std::uint32_t survivors(std::uint32_t candidates, std::uint32_t k) const;

    SortJob job_;
    std::uint32_t short_length_;
    std::uint32_t max_workgroups_;
    KernelPtr kernel_;
};

}  // namespace upsweep::internal
