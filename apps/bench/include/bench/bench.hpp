#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "upsweep/standalone.hpp"
#include "verify/families.hpp"

namespace upsweep::bench {

struct Options {
    /// Without one, every API that has a device. CPU drivers compile slowly, so with no filter
    /// either, one of them runs only if it comes first.
    std::optional<Api> api = std::nullopt;
    standalone::Options device = {};
    /// For the rows that do not name one.
    Algorithm algorithm = Algorithm::automatic;
    /// A regular expression, searched for in names such as "vulkan/scan-u32/2^20". Empty takes all.
    std::string filter = {};
    /// Leaves out rows of more 32-bit words. Without it, 2^28 on a GPU and 2^16 on a CPU driver.
    std::optional<std::uint64_t> max_size = std::nullopt;
    /// The CUB peer. Without one, `upsweep-cub` if it lies beside the running program.
    std::filesystem::path cub = {};
    /// The report is JSON, and the table goes to `log`.
    bool json = false;
    /// Names for `find_row`, separated by commas, which stand in for the table.
    std::string rows = {};
    /// The flat operations at many sizes stand in for the table.
    bool sweep = false;
    /// Each device runs the rows as each of these. With none, as itself.
    std::vector<verify::Family> families = {};
};

/// Times and checks the selected rows, and prints each as it finishes. Fails after the last row if
/// any was wrong or could not run, and at once if the filter is malformed or selects nothing.
Result<void> run(const Options& options, std::ostream& report, std::ostream& log);

}  // namespace upsweep::bench
