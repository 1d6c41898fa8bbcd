#pragma once

#include <type_traits>

#include "files/array.hpp"
#include "files/short_float.hpp"

/// Items as C++ numbers.
namespace upsweep::cli {

template <typename T>
constexpr ItemType item_type_of() {
    if (std::is_class_v<T>) {
        return std::is_same_v<T, F16> ? f16_item : bf16_item;
    }
    if (std::is_floating_point_v<T>) {
        return {ItemKind::real, sizeof(T)};
    }
    return {std::is_signed_v<T> ? ItemKind::signed_integer : ItemKind::unsigned_integer, sizeof(T)};
}

template <typename... Types, typename Visit>
bool visit_as(ItemType type, const Visit& visit) {
    return ((type == item_type_of<Types>() && (visit(Types{}), true)) || ...);
}

/// Calls `visit` with a zero of the items' C++ type, and says if they have one. Booleans are bytes.
template <typename Visit>
bool visit_number(ItemType type, const Visit& visit) {
    return visit_as<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t, std::int8_t,
                    std::int16_t, std::int32_t, std::int64_t, F16, Bf16, float, double>(
        type == bool_item ? u8_item : type, visit);
}

}  // namespace upsweep::cli
