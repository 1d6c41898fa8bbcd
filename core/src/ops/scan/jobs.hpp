#pragma once

#include "tile/strategy.hpp"
#include "upsweep/scan.hpp"

/// What a scan's options ask of its kernels. With `in_place`, those serve only calls in place.
namespace upsweep::internal {

/// For elements that lie side by side.
TileJob contiguous_job(const Tuning& tuning, const Element& element, const ScanOptions& options);
/// For the lines of a view. `scattered`: no line's elements will lie side by side. The caller
/// sets `pack`, so that a histogram does not link it.
TileJob lines_job(const Tuning& tuning, const Element& element, const ScanOptions& options,
                  bool scattered);

}  // namespace upsweep::internal
