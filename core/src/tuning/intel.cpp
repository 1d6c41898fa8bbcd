#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// A thread has a quarter or an eighth of a hardware thread's registers, so tiles stay small.
constexpr Tuning intel_row() {
    Tuning row = unknown_row();
    row.family = "Intel";
    row.evidence = Evidence::untried;
    row.for_invocations = 256;
    row.for_shared_bytes = 32 << 10;
    row.sort_keys.scatter = row.sort_pairs.scatter =
        either({Threads{256}, Runs{8}, RunLength{1}, Method::held});
    row.sort_wide.scatter = either({Threads{256}, Runs{4}, RunLength{1}, Method::held});
    row.sort_merge = {Threads{256}, Runs{9}, RunLength{1}, Method::held};
    return row;
}

constexpr Tuning intel = intel_row();
static_assert(rules::flaw_of(intel) == nullptr);

}  // namespace

const Tuning& intel_tuning() {
    return intel;
}

}  // namespace upsweep::internal
