#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "files/array.hpp"

/// Numbers as text. Integers are decimal, or hexadecimal after "0x". What is not a number of the
/// type is a `UsageError` that names `flag`.
namespace upsweep::cli {

/// The bits of an integer or a float.
std::uint64_t parse_scalar(std::string_view text, ItemType type, std::string_view flag);

template <std::integral T>
T parse_number(std::string_view text, std::string_view flag) {
    static_assert(sizeof(T) >= word_bytes);
    constexpr Type word = std::is_signed_v<T> ? Type::i32 : Type::u32;
    constexpr Type wide = std::is_signed_v<T> ? Type::i64 : Type::u64;
    return static_cast<T>(parse_scalar(text, sizeof(T) == word_bytes ? word : wide, flag));
}

/// Floats get the fewest digits that read back the same.
std::string text_of_scalar(ItemType type, std::uint64_t scalar);

/// The parts between commas or spaces. Brackets may stand around them, and a comma behind them.
std::vector<std::string_view> split_list(std::string_view text, std::string_view flag);

/// Whether the text could go on from a list of numbers, as "2,", "-1.5]" and "," do.
bool continues_a_list(std::string_view text);

/// f32 if a number is not written as an integer, or else i32 if one is negative, or else u32.
Type type_of_list(std::string_view text, std::string_view flag);

/// The items of a list, which are not complex.
Bytes parse_list(std::string_view text, ItemType type, std::string_view flag);

/// Turns an array into text, part by part.
class Printer {
public:
    /// Refuses a type that it cannot print.
    Printer(ItemType type, std::uint64_t line_items);

    std::string text_of(std::span<const char> items);

    /// What ends a line that is not full.
    [[nodiscard]] std::string_view end() const { return column_ == 0 ? "" : "\n"; }

private:
    ItemType type_;
    std::uint64_t line_items_;
    std::uint64_t column_ = 0;
};

}  // namespace upsweep::cli
