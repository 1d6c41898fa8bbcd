#include "files/array.hpp"

#include <fmt/format.h>

#include <functional>
#include <numeric>

namespace upsweep::cli {

std::vector<Type> scalar_types() {
    std::vector<Type> types;
    for (std::size_t index = 0; index < verify::formats.size(); ++index) {
        if (verify::formats[index].components == 1) {
            types.push_back(static_cast<Type>(index));
        }
    }
    return types;
}

std::string name_of(ItemType type) {
    if (type.is_complex) {
        return fmt::format("c{}", type.bytes() * 8);
    }
    return type == Type::flag ? "bool" : type.format().name;
}

std::string numpy_code(ItemType type) {
    return name_of(type == Type::bf16 ? Type::u16 : type).front() + std::to_string(type.bytes());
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
