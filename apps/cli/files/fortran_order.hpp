#pragma once

#include "files/npy.hpp"

namespace upsweep::cli {

/// `count` items from `first` on, as C order counts them, of an array that is stored in Fortran
/// order. The source has a size, and holds the whole array.
Bytes gather_in_c_order(ByteSource& source, const NpyPreamble& preamble, std::uint64_t first,
                        std::uint64_t count);

}  // namespace upsweep::cli
