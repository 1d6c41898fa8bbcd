#pragma once

#include <string_view>

#include "files/array.hpp"

namespace upsweep::cli {

struct NpyHeader {
    ItemType type;
    bool big_endian = false;
    bool fortran_order = false;
    Shape shape;
};

/// Parses the Python dictionary of a .npy file. No product of the extents and the item size that it
/// returns overflows.
NpyHeader parse_npy_header(std::string_view text);

}  // namespace upsweep::cli
