#pragma once

#include <cstdint>
#include <iosfwd>
#include <string_view>
#include <vector>

#include "array.hpp"

/// Numbers as text. Integers are decimal, or hexadecimal after "0x". What is not a number of the
/// type is a `UsageError` that names `flag`.
namespace upsweep::cli {

/// For `std::uint32_t`, `std::int32_t` and `std::uint64_t`.
template <typename T>
T parse_number(std::string_view text, std::string_view flag);

/// The parts between commas. Empty text has none.
std::vector<std::string_view> split_list(std::string_view text);

/// A list, as an array of rank 1.
Array parse_array(std::string_view text, ItemType type, std::string_view flag);

/// One line for each run along the last axis. Floats get the fewest digits that read back the same.
void print_array(std::ostream& stream, const Array& array);

}  // namespace upsweep::cli
