#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// Compiling takes most of such a driver's time, and these kernels are the shortest.
constexpr Tuning cpu_row() {
    Tuning row = base_row();
    row.family = "CPU drivers";
    row.evidence = Evidence::untried;
    row.reason = "a CPU driver runs few workgroups at once";
    row.sort_merge.vectors = 9;
    return row;
}

constexpr Tuning cpu = cpu_row();
static_assert(rules::flaw_of(cpu) == nullptr);

}  // namespace

const Tuning& cpu_tuning() {
    return cpu;
}

}  // namespace upsweep::internal
