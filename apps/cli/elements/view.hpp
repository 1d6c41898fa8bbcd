#pragma once

#include "files/input.hpp"
#include "requests.hpp"

namespace upsweep::cli {

/// Refuses a view that reaches past the input's items, or, with no strides, leaves some out. The
/// view and the input have shapes.
void check_view(const ViewRequest& view, const Input& input);

/// In bytes, for the first `rank` axes, which count elements. The items along the others must lie
/// side by side.
std::vector<std::int64_t> element_strides(const ViewRequest& view, std::size_t rank, ItemType type);

/// Where the axis is in the shape. Refuses one that is outside.
std::size_t index_of_axis(const Shape& shape, std::int32_t axis);

}  // namespace upsweep::cli
