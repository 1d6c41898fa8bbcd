#include <algorithm>

#include "verify/builder.hpp"
#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

/// Any grid will do that covers the workgroups, with less than a row or a column to spare.
std::string grid_failure(const Words& grid, std::uint64_t workgroups, std::uint32_t limit) {
    const std::uint64_t longer = std::max(grid.at(0), grid.at(1));
    const std::uint64_t size = std::uint64_t{grid[0]} * grid[1];
    const bool covers =
        workgroups == 0 ? grid[0] == 0 : size >= workgroups && size - workgroups < longer;
    if (covers && longer <= limit && grid.at(2) == 1) {
        return {};
    }
    return "output: " + std::to_string(grid[0]) + " by " + std::to_string(grid[1]) + " by " +
           std::to_string(grid[2]) + " does not suit " + std::to_string(workgroups) +
           " workgroups and a limit of " + std::to_string(limit);
}

}  // namespace

Trial prepare(standalone::Gpu& gpu, const DispatchSize& dispatch_size,
              const DispatchSizeOptions& options, std::uint32_t max_workgroups,
              const Case& description) {
    Builder builder(gpu, description, true);
    const std::uint64_t workgroups =
        (builder.live_count() + options.items_per_workgroup - 1) / options.items_per_workgroup;
    builder.trial.set_judge([workgroups, max_workgroups](const Outcome& outcome) {
        return grid_failure(outcome.output, workgroups, max_workgroups);
    });
    const Region output = {.name = "output",
                           .offset = description.offsets.output,
                           .scratch = true,
                           .report = &Outcome::output};
    return builder.finish(
        dispatch_size, DispatchSizeArguments{builder.add_gpu_count(), builder.add_output(output, 3),
                                             description.count});
}

}  // namespace upsweep::verify
