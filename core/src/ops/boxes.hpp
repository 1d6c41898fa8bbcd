#pragma once

#include <optional>

#include "ops/view.hpp"

namespace upsweep::internal {

/// What one dispatch takes of a view: some of its lines, or a part of each of those.
struct Box {
    Dimension along = {};
    std::array<Dimension, quad_words> others = {};
    /// From the view's first element to its own, and from there to its last.
    Distance start = {};
    Distance reach = {};
    std::uint64_t lines = 1;
    /// The number of its first line in the view.
    std::uint64_t first_line = 0;
    /// Its place among the boxes that hand each other carries.
    std::uint64_t number = 0;
    bool is_last = true;
};

/// What an operation asks of its boxes.
struct BoxRules {
    /// With the reach of the device's bindings.
    BoxRules(const Capabilities& limits, const Element& element);

    /// What is left for the other dimensions, in a box with `kept` elements of each line.
    [[nodiscard]] BoxRules beside(const Dimension& along, std::uint64_t kept) const;
    /// The most elements of a dimension that are within the reach and the lines.
    [[nodiscard]] std::uint64_t most_of(const Dimension& dimension) const;

    /// The most that a box can have of each.
    Distance reach;
    std::uint64_t elements = UINT64_MAX;
    std::uint64_t lines = UINT64_MAX;
    /// The most lines, if they are not whole.
    std::uint64_t carried_lines = UINT64_MAX;
    /// How many of the view's other dimensions the kernel takes, from the innermost on.
    std::size_t dimensions = quad_words;
    /// The elements of each line, if the operation chooses that. They are within the other rules.
    std::optional<std::uint64_t> length = std::nullopt;
    /// A box's lines follow each other in the view, and so do the boxes.
    bool keeps_order = true;
    /// The view is taken whole, so each box hands the next its carry. An empty one has one box.
    bool joins_lines = false;
    /// Carries pass from the end to the start.
    bool reverse = false;
};

/// Cuts a view into boxes, in the order in which they must run. A dimension with radices is not
/// cut, so it must be within the rules.
class Boxes {
public:
    /// The view must outlive this.
    Boxes(const View& view, const BoxRules& rules);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    [[nodiscard]] Box operator[](std::uint64_t number) const;

private:
    /// Dimensions are numbered from the one along the lines, which is 0.
    [[nodiscard]] const Dimension& dimension(std::size_t index) const {
        return index == 0 ? view_->along : view_->others[index - 1];
    }
    [[nodiscard]] std::uint64_t parts_of(std::size_t index) const;
    /// Of a box that is not cut short by the view's end.
    [[nodiscard]] Distance reach() const;
    /// Shortens whichever dimension reaches furthest in any array, until the box is within the
    /// reach.
    void shrink(const BoxRules& rules);
    /// Gives each dimension what those inside it have left.
    void fill(const BoxRules& rules);

    const View* view_;
    bool joins_lines_;
    bool reverse_;
    /// A box has `steps_` elements of each of the first `rank_` dimensions, and one of the rest.
    std::size_t rank_;
    std::array<std::uint64_t, 1 + quad_words> steps_ = {};
    std::uint64_t size_ = 1;
};

}  // namespace upsweep::internal
