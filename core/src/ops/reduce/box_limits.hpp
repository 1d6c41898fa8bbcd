#pragma once

#include "ops/reduce/line_view.hpp"

namespace upsweep::internal {

/// How much of a box one dispatch can take.
class BoxLimits {
public:
    BoxLimits(const Capabilities& limits, const ReduceJob& job);

    [[nodiscard]] std::uint64_t max_elements() const { return max_inputs_; }

    /// The largest part that fits. Where that cuts lines, it has at most `carries` of them.
    [[nodiscard]] LineBox fit(LineBox box, std::uint64_t carries) const;

private:
    [[nodiscard]] bool holds_input(const LineBox& box) const;
    [[nodiscard]] bool holds_results(const LineBox& box) const;

    std::uint64_t max_inputs_;
    std::uint64_t max_outputs_;
    std::uint64_t max_values_;
    std::uint64_t input_bytes_;
    std::uint64_t output_bytes_;
    bool joins_lines_;
};

}  // namespace upsweep::internal
