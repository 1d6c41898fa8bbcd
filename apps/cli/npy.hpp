#pragma once

#include <iosfwd>

#include "array.hpp"

/// Arrays in streams. Input streams must be able to seek: sizes are checked before any allocation.
namespace upsweep::cli {

/// Leaves the position as it was.
bool starts_as_npy(std::istream& stream);

Array read_npy(std::istream& stream);

/// All of a .npy file that comes before its items.
std::string npy_preamble(ItemType type, const Shape& shape);

/// Little-endian items with no header, up to the stream's end.
Array read_raw(std::istream& stream, ItemType type);

}  // namespace upsweep::cli
