#pragma once

#include <cstdint>

namespace upsweep::bench {

/// How often a kernel of the workgroup rows repeats its scan.
inline constexpr std::uint32_t workgroup_rounds = 1024;
/// The default, and the only size that the peer has.
inline constexpr std::uint32_t workgroup_threads = 256;

}  // namespace upsweep::bench
