#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "support/devices.hpp"
#include "upsweep/internal/explain.hpp"

/// A CPU driver takes far longer to compile an operation than to run it, so tests take a share of
/// all configurations, and between them cover the pairs. UPSWEEP_TEST_EXHAUSTIVE=1 gives each test
/// all.
namespace upsweep::test {

/// Where and how an operation runs.
struct Configuration {
    Target target = {};
    /// The path for more than one tile. `Rig` replaces a stateless one that cannot be had.
    internal::Path path = internal::Path::multi_pass;
    /// NVIDIA's tile shapes, or else those of an unknown or CPU driver, whatever the device is.
    bool nvidia = false;
    /// Lower limits, unless 0.
    std::uint64_t max_binding_bytes = 0;
    std::uint32_t max_workgroups = 0;
};

std::string to_string(const Configuration& configuration);

/// Three, which between them have every API and every path. Another `share` pairs them otherwise.
std::vector<Configuration> every_api_and_path(std::size_t share);
/// Every API with every path.
std::vector<Configuration> every_api_by_path();
/// One. Consecutive shares go through the APIs, paths, subgroups, limits and tile shapes.
std::vector<Configuration> one_configuration(std::size_t share);

}  // namespace upsweep::test
