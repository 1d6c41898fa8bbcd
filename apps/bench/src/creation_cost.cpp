#include "creation_cost.hpp"

#include <chrono>
#include <random>

#include "salt.hpp"
#include "stopwatch.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/catalog.hpp"

namespace upsweep::bench {
namespace {

Result<double> time_once(const Device& device, const verify::AnyOptions& options) {
    using Clock = std::chrono::steady_clock;
    const SaltedShaders salted(device, std::random_device()());
    const auto start = Clock::now();
    const auto operation = verify::create_operation(device, options);
    const std::chrono::duration<double, std::milli> time = Clock::now() - start;
    UPSWEEP_TRY(operation);
    return time.count();
}

}  // namespace

bool Creation::suits(const Capabilities& capabilities) const {
    return capabilities.f64 || !verify::needs_f64(options);
}

std::vector<Creation> all_creations() {
    std::vector<Creation> creations;
    for (const verify::CatalogEntry& entry : verify::catalog(verify::creation_timed)) {
        creations.push_back({entry.name, entry.options});
    }
    return creations;
}

Result<double> cold_milliseconds(const Device& device, const Creation& creation,
                                 std::uint32_t repeats) {
    // A driver may load its compiler only at the first shader that it has not cached.
    UPSWEEP_TRY(time_once(device, ReduceOptions{}));
    std::vector<double> times;
    while (times.size() < repeats) {
        const Result<double> time = time_once(device, creation.options);
        UPSWEEP_TRY(time);
        times.push_back(*time);
    }
    return median(times);
}

}  // namespace upsweep::bench
