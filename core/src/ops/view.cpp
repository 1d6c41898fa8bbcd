#include "ops/view.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "ops/operation.hpp"

namespace upsweep::internal {
namespace {

/// Empty if it overflows.
std::optional<std::uint64_t> product_without(Shape shape, std::optional<std::size_t> skipped) {
    std::uint64_t product = 1;
    bool overflows = false;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::uint64_t extent = axis == skipped ? 1 : shape[axis];
        if (extent == 0) {
            return 0;
        }
        overflows = overflows || product > UINT64_MAX / extent;
        product *= extent;
    }
    return overflows ? std::nullopt : std::optional(product);
}

/// Gives a tensor's strides, from its last axis to its first. Those of an empty tensor are 0.
class StrideReader {
public:
    StrideReader(Shape shape, const Placement& placement)
        : shape_(shape),
          placement_(placement),
          unread_(placement.strides.size()),
          is_empty_(product_without(shape, placement.dropped_axis) == 0U),
          dense_(placement.element.bytes) {}

    std::uint64_t next(std::size_t axis) {
        if (is_empty_ || axis == placement_.dropped_axis) {
            return 0;
        }
        return placement_.strides.empty()
                   ? std::exchange(dense_, dense_ * shape_[axis])
                   : static_cast<std::uint64_t>(placement_.strides[--unread_]);
    }

private:
    Shape shape_;
    Placement placement_;
    std::size_t unread_;
    bool is_empty_;
    std::uint64_t dense_;
};

void sort_dimensions(Measure measure, Dimension* begin, std::size_t count) {
    std::sort(begin, begin + count, [measure](const Dimension& one, const Dimension& other) {
        return std::tie(one.stride.*measure, one.stride.output) <
               std::tie(other.stride.*measure, other.stride.output);
    });
}

/// Each axis must step over all that the axes with shorter strides cover.
bool may_overlap_itself(Dimensions dimensions, std::uint32_t element_bytes) {
    sort_dimensions(&Distance::input, dimensions.begin(), dimensions.size());
    std::uint64_t covered = element_bytes;
    return std::any_of(dimensions.begin(), dimensions.end(),
                       [&covered](const Dimension& dimension) {
                           return dimension.stride.input <
                                  std::exchange(covered, covered + dimension.reach().input);
                       });
}

}  // namespace

Result<void> check_shape(Shape shape, std::uint64_t count) {
    const std::optional<std::uint64_t> elements = product_without(shape, std::nullopt);
    if (!elements) {
        return too_large("shape", "the product of its extents overflows 64 bits");
    }
    if (*elements != count) {
        return invalid("shape", "has ", *elements, " elements, and count is ", count);
    }
    return {};
}

Result<std::size_t> find_axis(Shape shape, std::int32_t axis) {
    const auto rank = static_cast<std::int64_t>(shape.size());
    if (axis < -rank || axis >= rank) {
        return invalid("axis", axis, " is outside a shape of rank ", rank);
    }
    return static_cast<std::size_t>(axis < 0 ? axis + rank : axis);
}

Result<std::uint64_t> count_lines(Shape shape, std::size_t axis) {
    const std::uint64_t lines = product_without(shape, axis).value_or(UINT64_MAX);
    if (lines > max_split_count) {
        return too_large("shape", "has more than ", max_split_count, " lines");
    }
    return lines;
}

Result<std::uint64_t> check_strides(const char* name, Shape shape, const Placement& placement,
                                    bool written) {
    const std::size_t rank = shape.size() - (placement.dropped_axis ? 1 : 0);
    if (!placement.strides.empty() && placement.strides.size() != rank) {
        return invalid(name, "are ", placement.strides.size(), ", and the tensor has ", rank,
                       " axes");
    }
    for (const std::int64_t stride : placement.strides) {
        if (stride < 0) {
            return invalid(name, stride, " is negative");
        }
        if (stride % placement.element.unit_bytes() != 0) {
            return invalid(name, stride, " is not a multiple of ", placement.element.unit_bytes());
        }
    }
    if (product_without(shape, placement.dropped_axis) == 0U) {
        return std::uint64_t{0};
    }
    std::uint64_t bytes = placement.element.bytes;
    StrideReader strides(shape, placement);
    for (std::size_t axis = shape.size(); axis-- != 0;) {
        const std::uint64_t stride = strides.next(axis);
        if (stride != 0 && shape[axis] - 1 > (INT64_MAX - bytes) / stride) {
            return too_large(name, "the tensor's size in bytes overflows");
        }
        bytes += stride * (shape[axis] - 1);
    }
    if (written && !placement.strides.empty() &&
        may_overlap_itself(View(shape, placement.dropped_axis, placement, placement).others,
                           placement.element.bytes)) {
        return invalid(name, "let the output overlap itself");
    }
    return bytes;
}

View::View(Shape shape, std::optional<std::size_t> axis, const Placement& input,
           const Placement& output)
    : is_empty(product_without(shape, axis).value_or(0) == 0) {
    StrideReader input_strides(shape, input);
    StrideReader output_strides(shape, output);
    for (std::size_t index = shape.size(); !is_empty && index-- != 0;) {
        const Dimension next = {shape[index],
                                {input_strides.next(index), output_strides.next(index)}};
        if (index == axis) {
            along = next.extent > 1 ? next : Dimension{next.extent};
        } else if (next.extent > 1) {
            add_outside(next);
        }
    }
}

void View::add_outside(const Dimension& next) {
    Dimension* const last = others.empty() ? nullptr : others.end() - 1;
    if (last != nullptr && next.stride == last->stride * last->extent) {
        last->extent *= next.extent;
    } else {
        others.push_back(next);
    }
}

void View::sort_by(Measure measure) {
    Dimensions sorted = others;
    sort_dimensions(measure, sorted.begin(), sorted.size());
    others.erase(0, others.size());
    for (const Dimension& dimension : sorted) {
        add_outside(dimension);
    }
}

void View::move_longest_inside(std::size_t axes) {
    std::sort(others.begin(), others.end(), [](const Dimension& one, const Dimension& other) {
        return one.extent > other.extent;
    });
    sort_dimensions(&Distance::input, others.begin(), std::min(axes, others.size()));
}

Distance View::reach() const {
    Distance sum = along.reach();
    for (const Dimension& dimension : others) {
        sum = sum + dimension.reach();
    }
    return sum;
}

std::uint64_t View::neighbours() const {
    if (others.empty()) {
        return 1;
    }
    const Dimension& inner = others[0];
    const bool are_closer = along.extent <= 1 || inner.stride.input < along.stride.input ||
                            inner.stride.output < along.stride.output;
    return are_closer ? inner.extent : 1;
}

bool View::has_equal_strides() const {
    const auto agrees = [](const Dimension& one) { return one.stride.input == one.stride.output; };
    return agrees(along) && std::all_of(others.begin(), others.end(), agrees);
}

std::uint64_t View::common_stride() const {
    std::uint64_t common = std::gcd(along.stride.input, along.stride.output);
    for (const Dimension& dimension : others) {
        common = std::gcd(common, std::gcd(dimension.stride.input, dimension.stride.output));
    }
    return common;
}

}  // namespace upsweep::internal
