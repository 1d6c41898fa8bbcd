#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/devices.hpp"
#include "upsweep/internal/explain.hpp"
#include "verify/families.hpp"

/// A CPU driver takes seconds to compile an operation, so each test takes a share of all
/// configurations, and between them they cover the pairs. UPSWEEP_TEST_DEPTH sets the size of a
/// share:
/// - "quick", the default: a sample of what follows;
/// - "broad": each kind of fault on every API and path, and every row of each table;
/// - "full", for a GPU: that, spread over all families of GPUs as UPSWEEP_TEST_SEED deals them.
namespace upsweep::test {

using verify::Family;
using verify::other_families;

enum class Depth { quick, broad, full };

Depth depth();
/// UPSWEEP_TEST_SEED, or 1.
std::uint64_t seed();

/// Where and how an operation runs.
struct Configuration {
    Target target = {};
    /// The path for more than one tile. `Rig` replaces a stateless one that cannot be had.
    internal::Path path = internal::Path::multi_pass;
    Family family = Family::own;
    /// Lower limits, unless 0.
    std::uint64_t max_binding_bytes = 0;
    std::uint32_t max_workgroups = 0;
};

std::string to_string(const Configuration& configuration);
/// What to ask for. The stateless path also needs a tuning that prefers the single pass.
Algorithm algorithm_for(internal::Path path);

/// Three, which between them have every API and every path. Another `share` pairs them otherwise.
std::vector<Configuration> every_api_and_path(std::size_t share);
/// Every API with every path.
std::vector<Configuration> every_api_by_path();
/// One. Consecutive shares go through the APIs, paths, subgroups, limits and families.
std::vector<Configuration> one_configuration(std::size_t share);

/// The distance between the rows that a test takes from a table of options: 1, unless it is quick.
std::size_t row_step(std::size_t quick_step = 3);

}  // namespace upsweep::test
