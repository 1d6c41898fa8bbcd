#pragma once

#include <iosfwd>
#include <span>
#include <vector>

#include "bench/bench.hpp"
#include "bench/rows.hpp"
#include "creation_cost.hpp"

namespace upsweep::bench {

/// What a device runs as one family.
struct Part {
    verify::Family family = verify::Family::own;
    /// As the family has them.
    Capabilities capabilities;
    std::vector<Row> rows;
    std::vector<Creation> creations;
};

struct Plan {
    standalone::Gpu gpu;
    std::vector<Part> parts;
};

/// One for each device that has anything to run. Fails if none has.
Result<std::vector<Plan>> make_plans(const Options& options, std::ostream& log);

std::vector<const Row*> rows_of(std::span<const Plan> plans);

}  // namespace upsweep::bench
