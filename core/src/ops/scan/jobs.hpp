#pragma once

#include "tile/strategy.hpp"
#include "upsweep/scan.hpp"

/// What a scan's options ask of its kernels.
namespace upsweep::internal {

Parameters scan_parameters(const Element& element, const ScanOptions& options);

/// For elements that lie side by side.
TileJob contiguous_job(const Tuning& tuning, const Element& element, const ScanOptions& options);
/// For a tensor's other axes.
TileJob strided_job(const Tuning& tuning, const Element& element, const ScanOptions& options);

}  // namespace upsweep::internal
