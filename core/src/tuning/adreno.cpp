#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// Registers limit how many waves run at once, so vectors are read twice.
constexpr Tuning adreno_row() {
    Tuning row = row_without_subgroups();
    row.family = "Adreno";
    row.evidence = Evidence::compiled;
    row.for_invocations = 256;
    row.for_shared_bytes = 32 << 10;
    hold_flat_tiles(row, Threads{256});
    row.sort_count = {Threads{256}, Vectors{8}, VectorLength{1}, Method::held};
    row.sort_keys.scatter = row.sort_pairs.scatter =
        no_subgroups({Threads{256}, Vectors{16}, VectorLength{1}, Method::held});
    row.sort_wide.scatter = no_subgroups({Threads{256}, Vectors{4}, VectorLength{1}, Method::held});
    row.sort_merge = {Threads{256}, Vectors{9}, VectorLength{1}, Method::held};
    return row;
}

constexpr Tuning adreno = adreno_row();
static_assert(rules::flaw_of(adreno) == nullptr);

}  // namespace

const Tuning& adreno_tuning() {
    return adreno;
}

}  // namespace upsweep::internal
