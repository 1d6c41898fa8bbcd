#include "files/array.hpp"

#include <fmt/format.h>

#include "verify/lines.hpp"

namespace upsweep::cli {

std::vector<Type> scalar_types() {
    std::vector<Type> types;
    for (const verify::Format& format : verify::formats) {
        if (format.components == 1) {
            types.push_back(format.type);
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
    return verify::count_of(extents);
}

Shape joined(Shape outer, const Shape& inner) {
    outer.insert(outer.end(), inner.begin(), inner.end());
    return outer;
}

}  // namespace upsweep::cli
