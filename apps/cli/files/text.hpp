#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "files/array.hpp"

/// Numbers as text. Integers are decimal, or hexadecimal after "0x". What is not a number of the
/// type is a `UsageError` that names `flag`.
namespace upsweep::cli {

/// For integers of 32 and 64 bits.
template <typename T>
T parse_number(std::string_view text, std::string_view flag);

/// The parts between commas. Empty text has none.
std::vector<std::string_view> split_list(std::string_view text);

/// The items of a list.
Bytes parse_list(std::string_view text, ItemType type, std::string_view flag);

/// Turns an array into text, part by part. Floats get the fewest digits that read back the same.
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
