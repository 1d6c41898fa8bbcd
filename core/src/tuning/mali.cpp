#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// A thread has 32 or 64 registers, and shared memory is only the cache.
constexpr Tuning mali_row() {
    Tuning row = unknown_row();
    row.family = "Mali";
    row.evidence = Evidence::compiled;
    row.for_invocations = 256;
    row.for_shared_bytes = 32 << 10;
    row.sort_keys.scatter = row.sort_pairs.scatter =
        either({Threads{256}, Runs{8}, RunLength{1}, Method::held});
    row.sort_merge = {Threads{256}, Runs{9}, RunLength{1}, Method::held};
    return row;
}

constexpr Tuning mali = mali_row();
static_assert(rules::flaw_of(mali) == nullptr);

}  // namespace

const Tuning& mali_tuning() {
    return mali;
}

}  // namespace upsweep::internal
