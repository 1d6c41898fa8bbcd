#pragma once

#include "ops/view.hpp"

namespace upsweep::internal {

/// Bytes of the input and of the output.
struct Reach {
    std::uint64_t input = 0;
    std::uint64_t output = 0;

    /// From the start of a dimension's first element to that of its `extent`-th.
    static Reach of(const Dimension& dimension, std::uint64_t extent);
    /// The most elements of a dimension whose reach is within this one.
    [[nodiscard]] std::uint64_t most_of(const Dimension& dimension) const;

    Reach operator+(const Reach& other) const {
        return {input + other.input, output + other.output};
    }
    Reach operator-(const Reach& other) const {
        return {input - other.input, output - other.output};
    }
};

/// As many consecutive lines of a view as shaders/io/view.glsl can address.
struct Box {
    using Quad = std::array<std::uint32_t, quad_words>;

    [[nodiscard]] Quad extents() const;
    [[nodiscard]] Quad steps(std::uint64_t Dimension::*stride, const Stored& element) const;

    /// The number of its first line in C order, and where that starts.
    std::uint64_t first = 0;
    Reach start = {};
    std::uint64_t lines = 1;
    /// From there to the start of its last line.
    Reach reach = {};
    std::array<Dimension, quad_words> dimensions = {};
};

/// Cuts a view's lines into boxes, in C order. The view must outlive it.
class Boxes {
public:
    Boxes(const View& view, Reach most_reach, std::uint64_t most_lines);

    [[nodiscard]] std::uint64_t size() const;
    [[nodiscard]] Box operator[](std::uint64_t number) const;

private:
    const View* view_;
    /// A box has all of the dimensions before this one, and `step_` elements of it.
    std::size_t cut_ = 0;
    std::uint64_t step_ = 1;
};

}  // namespace upsweep::internal
