#pragma once

#include <span>
#include <vector>

#include "files/array.hpp"

namespace upsweep::cli {

/// They count from the start of a file or a line, which may be longer than the library's u32.
using Indices = std::vector<std::uint64_t>;

/// `no_index`, at either width.
inline constexpr std::uint64_t missing_index = UINT64_MAX;

/// u32 if that holds the indices of so many elements, and else u64.
ItemType index_type(std::uint64_t elements);

/// The library's indices into a piece that starts at `first`.
Indices indices_from(std::uint64_t first, std::span<const char> words);

Bytes bytes_of(const Indices& indices, ItemType type);

}  // namespace upsweep::cli
