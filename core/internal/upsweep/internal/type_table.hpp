#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "upsweep/types.hpp"

namespace upsweep::internal {

enum class Number { unsigned_integer, signed_integer, floating, flag };

/// How a type lies in memory. The planners, the CPU reference and the tools derive all else.
struct TypeRow {
    Type type = Type::u32;
    const char* name = "";
    Number number = Number::unsigned_integer;
    /// Of one component.
    std::uint32_t bits = 32;
    std::uint32_t fraction_bits = 0;
    std::uint32_t components = 1;

    [[nodiscard]] constexpr std::uint32_t bytes() const { return bits / 8 * components; }
    [[nodiscard]] constexpr bool is_float() const { return number == Number::floating; }
    [[nodiscard]] constexpr bool is_narrow() const { return bits < 32; }
};

/// In the order of `Type`.
inline constexpr std::array type_table = {
    TypeRow{Type::u32, "u32", Number::unsigned_integer, 32},
    TypeRow{Type::i32, "i32", Number::signed_integer, 32},
    TypeRow{Type::f32, "f32", Number::floating, 32, 23},
    TypeRow{Type::u64, "u64", Number::unsigned_integer, 64},
    TypeRow{Type::i64, "i64", Number::signed_integer, 64},
    TypeRow{Type::f64, "f64", Number::floating, 64, 52},
    TypeRow{Type::uvec4, "uvec4", Number::unsigned_integer, 32, 0, 4},
    TypeRow{Type::ivec4, "ivec4", Number::signed_integer, 32, 0, 4},
    TypeRow{Type::vec4, "vec4", Number::floating, 32, 23, 4},
    TypeRow{Type::u8, "u8", Number::unsigned_integer, 8},
    TypeRow{Type::i8, "i8", Number::signed_integer, 8},
    TypeRow{Type::u16, "u16", Number::unsigned_integer, 16},
    TypeRow{Type::i16, "i16", Number::signed_integer, 16},
    TypeRow{Type::f16, "f16", Number::floating, 16, 10},
    TypeRow{Type::bf16, "bf16", Number::floating, 16, 7},
    TypeRow{Type::flag, "flag", Number::flag, 8},
};

constexpr bool follows_the_enum() {
    std::size_t rows = 0;
    while (rows < type_table.size() && type_table[rows].type == static_cast<Type>(rows)) {
        ++rows;
    }
    return rows == type_table.size();
}
static_assert(follows_the_enum());

}  // namespace upsweep::internal
