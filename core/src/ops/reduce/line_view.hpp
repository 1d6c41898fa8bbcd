#pragma once

#include <array>

#include "ops/reduce/reduction.hpp"
#include "ops/view.hpp"

namespace upsweep::internal {

/// An axis as a reduction's arrays have it. Strides count bytes, but the dense one counts results.
struct LineAxis {
    std::uint64_t extent = 1;
    std::uint64_t input = 0;
    std::uint64_t output = 0;
    std::uint64_t dense = 0;
};

/// The three axes that one dispatch covers.
struct LineBox {
    LineAxis along;
    LineAxis inner;
    LineAxis outer;

    [[nodiscard]] std::uint64_t lines() const { return inner.extent * outer.extent; }
    [[nodiscard]] std::uint64_t elements() const { return along.extent * lines(); }
    /// From the first element's start to the last one's end, by one of the three strides.
    [[nodiscard]] std::uint64_t span(std::uint64_t LineAxis::*stride, std::uint64_t size) const;
};

/// Where a box starts in each array, in the units of the strides.
struct BoxPlace {
    std::uint64_t input = 0;
    std::uint64_t output = 0;
    std::uint64_t dense = 0;

    [[nodiscard]] BoxPlace moved(const LineAxis& axis, std::uint64_t steps) const {
        return {input + steps * axis.input, output + steps * axis.output,
                dense + steps * axis.dense};
    }
};

/// A call's elements as equal boxes. A flat reduction's lines, and its boxes, follow each other in
/// the order in which they are combined.
class LineView {
public:
    LineView(const ReduceJob& job, const ReduceArguments& arguments);

    [[nodiscard]] const LineBox& box() const { return box_; }
    [[nodiscard]] std::uint64_t boxes() const;
    [[nodiscard]] BoxPlace place_of(std::uint64_t box) const;

private:
    void collect_axes(const View& view, bool is_flat);
    void merge_axes();
    LineAxis take(const LineAxis* axis);

    [[nodiscard]] LineAxis* begin() { return others_.data(); }
    [[nodiscard]] LineAxis* end() { return others_.data() + other_count_; }

    LineBox box_;
    /// A tensor has no lines.
    bool is_empty_ = false;
    /// Innermost first.
    std::array<LineAxis, std::tuple_size_v<decltype(View::others)>> others_ = {};
    std::size_t other_count_ = 0;
};

}  // namespace upsweep::internal
