#pragma once

#include <cstdint>

namespace upsweep::bench {

/// Calls of `operator new` so far. A program that links this gets a counting one.
std::uint64_t allocations_of_this_thread();

}  // namespace upsweep::bench
