#pragma once

#include <functional>

#include "elements/elements.hpp"
#include "pieces/job.hpp"
#include "pieces/pieces.hpp"

namespace upsweep::cli {

/// What one call of a scan or a reduction takes: some whole lines, or a part of each.
struct Part {
    /// In elements.
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    std::uint64_t first_line = 0;
    std::uint64_t lines = 1;
    /// Its part of each line.
    std::uint64_t start = 0;
    std::uint64_t length = 0;
    /// Whether it goes on from the part before, and whether its lines end with it.
    bool continues = false;
    bool ends = true;
    Shape shape = {};
    Settable<std::int32_t> axis = {};
    Strides strides = {};
    /// Empty if the input lies on the device whole.
    std::span<const char> bytes = {};

    /// They refer to this part.
    template <typename Arguments>
    [[nodiscard]] Arguments applied_to(Arguments arguments) const {
        arguments.count = count;
        arguments.shape = shape;
        arguments.axis = axis;
        arguments.input_strides = strides;
        return arguments;
    }
};

/// Takes the input of a scan or a reduction through the device, in parts of bounded size where it
/// can. Along an axis, the input is slabs of `length` rows, and a row has an element of each of the
/// slab's lines. A part is whole slabs, or whole rows of one.
class Traversal {
public:
    /// Only a tensor has an `axis`. Segments and strides make the input one part.
    Traversal(Input& input, const Elements& elements, Layout layout, std::int32_t axis,
              bool reverse = false);

    /// That of the parts, which are flat if each is a stretch of one line.
    [[nodiscard]] Layout layout() const;
    /// Whether a part may go on from another.
    [[nodiscard]] bool splits_lines() const;
    [[nodiscard]] bool is_backward() const { return cut_.backward; }
    /// The axes that count the lines.
    [[nodiscard]] const Shape& line_shape() const { return line_shape_; }

    /// Calls `prepare` with the longest part and a buffer for it. If the device refuses something
    /// that is larger than a piece, the failure gains a remedy.
    void allocate(Job& job, const std::function<void(const Part&, const Range& input)>& prepare);

    /// Uploads each part to that buffer before it is taken, and closes the input. There is at least
    /// one part, and any may be empty.
    void for_each_part(Job& job, bool shows_progress, const std::function<void(const Part&)>& take);

private:
    void cut_along(std::size_t axis);
    [[nodiscard]] Part whole_part() const;
    [[nodiscard]] Part part_of(const Piece& piece) const;

    Input* input_;
    const Elements* elements_;
    Layout layout_;
    std::optional<std::int32_t> axis_;
    bool whole_;
    Cut cut_;
    Shape line_shape_;
    std::uint64_t length_ = 1;
    std::uint64_t row_ = 1;
    Range buffer_;
};

}  // namespace upsweep::cli
