#pragma once

#include <string>
#include <string_view>

#include "files/byte_source.hpp"
#include "files/npy_header.hpp"

/// What comes before the items of a .npy file.
namespace upsweep::cli {

inline constexpr std::string_view npy_magic = "\x93NUMPY";

struct NpyPreamble {
    NpyHeader header;
    std::uint64_t bytes = 0;
};

/// Of a source that starts with `npy_magic`.
NpyPreamble read_npy_preamble(ByteSource& source);

/// For little-endian items in C order.
std::string npy_preamble(ItemType type, const Shape& shape);

[[noreturn]] void refuse_truncated(const ByteSource& source, std::string_view part,
                                   std::uint64_t needed, std::uint64_t present);

}  // namespace upsweep::cli
