#pragma once

#include <string>

#include "verify/reference.hpp"

namespace upsweep::verify {

/// A monotone sum promises no order of additions, so it is held to the exact sums and to its rules.
struct NearSums {
    /// The exact sums, rounded to f32.
    Scanned sums;
    /// As f32.
    Scanned bounds;
};

/// The input is f32. A sum of n elements may be off by 64 + n / 128 roundings, which allows a tree
/// within each tile and from tile to tile, and by the rounding to `output_type`.
NearSums near_sums(const ScanOptions& options, Type output_type, const ScanInput& input);

/// The first place where a sum falls, or where a 0 changes it; empty if there is none. The input is
/// f32, and so is the total, which may be empty.
std::string monotone_failure(const ScanOptions& options, Type output_type, const ScanInput& input,
                             const Scanned& result);

}  // namespace upsweep::verify
