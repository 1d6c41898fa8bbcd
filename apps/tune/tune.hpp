#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>

#include "upsweep/standalone.hpp"

namespace upsweep::tune {

struct Options {
    /// Without one, the first that has a device.
    std::optional<Api> api = std::nullopt;
    standalone::Options device = {};
    /// Other than automatic, the only path that is tuned.
    Algorithm algorithm = Algorithm::automatic;
    std::uint32_t seconds = 300;
    /// In 32-bit words. Without it, 2^26 on a GPU and 2^16 on a CPU driver.
    std::optional<std::uint64_t> max_size = std::nullopt;
    /// Starts from the row for unknown devices, rather than from the device's own.
    bool from_unknown = false;
};

/// Searches for the device's tuning row, and writes it to `report` as C++. Each trial is a line of
/// `log`. If a trial gave a wrong result, it fails after it has written the row.
Result<void> run(const Options& options, std::ostream& report, std::ostream& log);

}  // namespace upsweep::tune
