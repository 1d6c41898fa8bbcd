#pragma once

#include <iosfwd>

#include "array.hpp"

/// Arrays in streams. Input streams must be able to seek: sizes are checked before any allocation.
namespace upsweep::cli {

/// Leaves the position as it was.
bool starts_as_npy(std::istream& stream);

Array read_npy(std::istream& stream);
void write_npy(std::ostream& stream, const Array& array);

/// Little-endian items with no header, up to the stream's end.
Array read_raw(std::istream& stream, ItemType type);
void write_raw(std::ostream& stream, const Array& array);

}  // namespace upsweep::cli
