#include "ops/scan/tensor.hpp"

#include <algorithm>

#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

Result<std::uint64_t> count_elements(Span<std::uint64_t> shape) {
    if (std::find(shape.begin(), shape.end(), 0) != shape.end()) {
        return std::uint64_t{0};
    }
    std::uint64_t product = 1;
    for (const std::uint64_t extent : shape) {
        if (product > UINT64_MAX / extent) {
            return too_large("shape", "the product of its extents overflows 64 bits");
        }
        product *= extent;
    }
    return product;
}

}  // namespace

Result<Axis> find_axis(Span<std::uint64_t> shape, std::int32_t axis, std::uint64_t count) {
    const auto rank = static_cast<std::int64_t>(shape.size());
    if (axis < -rank || axis >= rank) {
        return invalid("axis", axis, " is outside a shape of rank ", rank);
    }
    const Result<std::uint64_t> elements = count_elements(shape);
    UPSWEEP_TRY(elements);
    if (*elements != count) {
        return invalid("shape", "has ", *elements, " elements, and count is ", count);
    }
    const auto index = static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
    // Along an axis of length 1 every element is on its own, whatever the stride.
    if (count == 0 || shape[index] == 1) {
        return Axis{};
    }
    return Axis{shape[index],
                *count_elements({shape.data() + index + 1, shape.size() - index - 1})};
}

}  // namespace upsweep::internal
