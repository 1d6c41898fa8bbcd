#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "verify/format.hpp"

namespace upsweep::cli {

inline constexpr std::uint32_t word_bytes = 4;

/// A scalar type of the library, in which a boolean is a flag. A complex item is two such scalars,
/// and can only be moved.
struct ItemType {
    constexpr ItemType(Type type = Type::u32, bool complex = false)
        : scalar(type), is_complex(complex) {}

    [[nodiscard]] constexpr const verify::Format& format() const {
        return verify::format_of(scalar);
    }
    [[nodiscard]] constexpr std::uint32_t bytes() const {
        return format().storage().bytes() * (is_complex ? 2 : 1);
    }
    [[nodiscard]] constexpr bool is_integer() const {
        return !format().is_float() && scalar != Type::flag;
    }
    [[nodiscard]] constexpr bool is_signed_integer() const {
        return format().number == verify::Number::signed_integer;
    }

    bool operator==(const ItemType&) const = default;

    Type scalar;
    bool is_complex;
};

using Shape = std::vector<std::uint64_t>;
using Bytes = std::vector<char>;

/// All but the vectors.
std::vector<Type> scalar_types();

/// Such as "u32" or "bool".
std::string name_of(ItemType type);

/// What a .npy file calls these items, such as "u4". It holds bf16 as u16.
std::string numpy_code(ItemType type);

/// The bits of an item that is not complex.
inline std::uint64_t scalar_at(std::span<const char> items, ItemType type, std::size_t index) {
    std::uint64_t scalar = 0;
    std::memcpy(&scalar, &items[index * type.bytes()], type.bytes());
    return scalar;
}

inline void put_scalar(Bytes& items, ItemType type, std::size_t index, std::uint64_t scalar) {
    std::memcpy(&items[index * type.bytes()], &scalar, type.bytes());
}

/// As Python writes it: "()", "(3,)", "(3, 4)".
std::string text_of(const Shape& shape);

std::uint64_t product(std::span<const std::uint64_t> extents);

Shape joined(Shape outer, const Shape& inner);

}  // namespace upsweep::cli
