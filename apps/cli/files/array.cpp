#include "files/array.hpp"

#include <fmt/format.h>

#include <functional>
#include <numeric>

namespace upsweep::cli {

std::string name_of(ItemType type) {
    if (type.kind == ItemKind::boolean) {
        return "bool";
    }
    if (type == bf16_item) {
        return "bf16";
    }
    return fmt::format("{}{}", static_cast<char>(type.kind), type.bytes * 8);
}

ItemType in_numpy(ItemType type) {
    return type == bf16_item ? u16_item : type;
}

std::string text_of(const Shape& shape) {
    return fmt::format("({}{})", fmt::join(shape, ", "), shape.size() == 1 ? "," : "");
}

std::uint64_t product(std::span<const std::uint64_t> extents) {
    return std::accumulate(extents.begin(), extents.end(), std::uint64_t{1}, std::multiplies<>());
}

Shape joined(Shape outer, const Shape& inner) {
    outer.insert(outer.end(), inner.begin(), inner.end());
    return outer;
}

}  // namespace upsweep::cli
