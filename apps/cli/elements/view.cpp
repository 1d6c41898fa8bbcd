#include "elements/view.hpp"

#include <algorithm>

#include "failure.hpp"

namespace upsweep::cli {
namespace {

/// An extent of 0 does not excuse the others, and an item may become an element of 64 bytes.
void check_extents(const Shape& shape) {
    std::uint64_t room = std::uint64_t{1} << 56;
    for (const std::uint64_t extent : shape) {
        if (extent > room) {
            throw UsageError("--shape: the size of {} overflows", text_of(shape));
        }
        room /= std::max<std::uint64_t>(extent, 1);
    }
}

bool stays_within(const Shape& shape, std::span<const std::int64_t> strides, std::uint64_t items) {
    if (product(shape) == 0) {
        return true;
    }
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const auto stride = static_cast<std::uint64_t>(strides[axis]);
        if (stride != 0 && shape[axis] - 1 > items / stride) {
            return false;
        }
        items -= (shape[axis] - 1) * stride;
    }
    return items != 0;
}

}  // namespace

void check_view(const ViewRequest& view, const Input& input) {
    const Shape& shape = *view.shape;
    check_extents(shape);
    const std::uint64_t items = product(input.shape());
    if (!view.strides) {
        if (product(shape) != items) {
            throw Failure("{}: it has {} items, and --shape {} has {}; for a part, give --strides",
                          input.name(), items, text_of(shape), product(shape));
        }
        return;
    }
    if (view.strides->size() != shape.size()) {
        throw UsageError("--strides: got {} numbers, and --shape has {}", view.strides->size(),
                         shape.size());
    }
    if (std::ranges::any_of(*view.strides, [](std::int64_t stride) { return stride < 0; })) {
        throw Failure("--strides: a negative stride is not supported");
    }
    if (!stays_within(shape, *view.strides, items)) {
        throw Failure("{}: --shape and --strides reach past its {} items", input.name(), items);
    }
}

std::vector<std::int64_t> element_strides(const ViewRequest& view, std::size_t rank,
                                          ItemType type) {
    const std::span shape(*view.shape);
    std::vector<std::int64_t> strides(rank);
    for (std::size_t axis = 0; axis < shape.size() && product(shape) != 0; ++axis) {
        const std::int64_t stride = (*view.strides)[axis];
        if (shape[axis] == 1) {
            continue;
        }
        if (axis < rank) {
            strides[axis] = stride * type.bytes();
        } else if (static_cast<std::uint64_t>(stride) != product(shape.subspan(axis + 1))) {
            throw Failure("--strides: the items of one element must lie side by side");
        }
    }
    return strides;
}

std::size_t index_of_axis(const Shape& shape, std::int32_t axis) {
    const std::ptrdiff_t rank = std::ssize(shape);
    if (axis < -rank || axis >= rank) {
        throw Failure("axis: {} is outside a shape of rank {}", axis, rank);
    }
    return axis < 0 ? axis + rank : axis;
}

}  // namespace upsweep::cli
