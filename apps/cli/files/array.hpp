#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace upsweep::cli {

/// The values are NumPy's letters. It has none for bfloat16, which it holds as u16.
enum class ItemKind : char {
    boolean = 'b',
    unsigned_integer = 'u',
    signed_integer = 'i',
    real = 'f',
    complex = 'c',
    brain_float = 'B',
};

struct ItemType {
    ItemKind kind = ItemKind::unsigned_integer;
    std::uint32_t bytes = 4;

    bool operator==(const ItemType&) const = default;
};

inline constexpr ItemType bool_item{ItemKind::boolean, 1};
inline constexpr ItemType u8_item{ItemKind::unsigned_integer, 1};
inline constexpr ItemType i8_item{ItemKind::signed_integer, 1};
inline constexpr ItemType u16_item{ItemKind::unsigned_integer, 2};
inline constexpr ItemType i16_item{ItemKind::signed_integer, 2};
inline constexpr ItemType f16_item{ItemKind::real, 2};
inline constexpr ItemType bf16_item{ItemKind::brain_float, 2};
inline constexpr ItemType u32_item{ItemKind::unsigned_integer, 4};
inline constexpr ItemType i32_item{ItemKind::signed_integer, 4};
inline constexpr ItemType f32_item{ItemKind::real, 4};
inline constexpr ItemType u64_item{ItemKind::unsigned_integer, 8};
inline constexpr ItemType i64_item{ItemKind::signed_integer, 8};
inline constexpr ItemType f64_item{ItemKind::real, 8};

using Shape = std::vector<std::uint64_t>;
using Bytes = std::vector<char>;

/// Such as "u32" or "bool".
std::string name_of(ItemType type);

/// What a .npy file calls these items.
ItemType in_numpy(ItemType type);

/// As Python writes it: "()", "(3,)", "(3, 4)".
std::string text_of(const Shape& shape);

std::uint64_t product(std::span<const std::uint64_t> extents);

Shape joined(Shape outer, const Shape& inner);

}  // namespace upsweep::cli
