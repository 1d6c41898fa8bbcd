#pragma once

#include <cstdint>
#include <optional>

#include "kernel/element.hpp"
#include "ops/dimension.hpp"

/// Where the elements of a tensor lie in an operation's input and output.
namespace upsweep::internal {

using Shape = Span<std::uint64_t>;

/// Refuses a shape that does not have `count` elements.
Result<void> check_shape(Shape shape, std::uint64_t count);
/// Gives the axis, counted from the first. Refuses one outside the shape.
Result<std::size_t> find_axis(Shape shape, std::int32_t axis);
/// Refuses more than an operation takes, which only an empty axis allows.
Result<std::uint64_t> count_lines(Shape shape, std::size_t axis);

/// How a tensor lies in one range.
struct Placement {
    Strides strides = {};
    Stored element = {};
    /// An axis of the shape that this tensor lacks, as its strides do.
    std::optional<std::size_t> dropped_axis = std::nullopt;
};

/// Gives the bytes from the first element's start to the last one's end. Refuses strides that do
/// not suit the shape or the elements, and those that may let a written tensor overlap itself.
Result<std::uint64_t> check_strides(const char* name, Shape shape, const Placement& placement,
                                    bool written);

struct View {
    /// All arguments have passed their checks.
    View(Shape shape, std::optional<std::size_t> axis, const Placement& input,
         const Placement& output);
    /// Of one line.
    explicit View(const Dimension& line) : along(line) {}

    /// From the start of its first element to that of its last.
    [[nodiscard]] Distance reach() const;
    /// The innermost of `others`, if its lines lie closer together than a line's elements, or 1.
    [[nodiscard]] std::uint64_t neighbours() const;
    /// Whether the input's and the output's strides are the same.
    [[nodiscard]] bool has_equal_strides() const;
    /// The greatest number that divides all strides.
    [[nodiscard]] std::uint64_t common_stride() const;

    /// Puts the lines in another order: the shorter an axis's stride, the further in.
    void sort_by(Measure measure);
    /// Moves this many of the longest axes inside the rest, in the order of the input's strides.
    void move_longest_inside(std::size_t axes);

    /// Of extent 1, if there is no axis.
    Dimension along = {};
    /// Innermost first. Each has an extent above 1.
    Dimensions others;
    /// It has no lines.
    bool is_empty = false;

private:
    void add_outside(const Dimension& next);
};

}  // namespace upsweep::internal
