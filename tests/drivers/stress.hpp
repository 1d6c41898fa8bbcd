#pragma once

#include <chrono>
#include <cstdint>

#include "upsweep/standalone.hpp"

/// Results are checked on the GPU, because reading each back would take far longer than making it.
/// Each function throws on a wrong result.
namespace upsweep::stress {

/// Single-pass u64 sums.
void repeat_scan(standalone::Gpu& gpu, std::uint64_t count, std::uint32_t repeats);
/// Single-pass sorts of u32 pairs.
void repeat_sort(standalone::Gpu& gpu, std::uint64_t count, std::uint32_t repeats);
/// Keeps the device busy with scans.
void load(standalone::Gpu& gpu, std::uint64_t count, std::chrono::seconds duration);
/// One u32 sum of any length, made and checked in pieces.
void long_scan(standalone::Gpu& gpu, std::uint64_t count);

}  // namespace upsweep::stress
