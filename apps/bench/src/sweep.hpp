#pragma once

#include <cstdint>
#include <vector>

#include "bench/rows.hpp"

namespace upsweep::bench {

/// The flat operations at sizes from 100 to `max_words` that grow by a constant factor, and on both
/// sides of each change of path that the device's profile gives them. Smallest rows first.
std::vector<Row> sweep_rows(const Device& device, Algorithm algorithm, std::uint64_t max_words);

}  // namespace upsweep::bench
