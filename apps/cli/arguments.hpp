#pragma once

#include <string>
#include <variant>
#include <vector>

#include "bench/bench.hpp"
#include "requests.hpp"
#include "tune/tune.hpp"
#include "verify/parity.hpp"

namespace upsweep::cli {

/// The text of --help or --version.
struct HelpRequest {
    std::string text;
};

using Request = std::variant<HelpRequest, InfoRequest, ScanRequest, ReduceRequest, CompactRequest,
                             SortRequest, RunsRequest, HistogramRequest, verify::ParityOptions,
                             bench::Options, tune::Options>;

/// Throws `UsageError`.
Request parse_arguments(const std::vector<std::string>& arguments);

}  // namespace upsweep::cli
