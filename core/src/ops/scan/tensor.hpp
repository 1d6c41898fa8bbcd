#pragma once

#include <cstdint>

#include "upsweep/result.hpp"
#include "upsweep/span.hpp"

namespace upsweep::internal {

/// A tensor seen along one axis: slabs of `length` times `inner` elements, which hold `inner`
/// lines.
struct Axis {
    std::uint64_t length = 1;
    std::uint64_t inner = 1;
};

/// Refuses an axis outside the shape, and a shape that does not have `count` elements.
Result<Axis> find_axis(Span<std::uint64_t> shape, std::int32_t axis, std::uint64_t count);

}  // namespace upsweep::internal
