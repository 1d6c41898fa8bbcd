#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// Polaris and Van Gogh hold these tiles with registers to spare.
constexpr Tuning amd_row() {
    Tuning row = base_row();
    row.family = "AMD";
    row.evidence = Evidence::compiled;
    row.for_invocations = 512;
    row.for_shared_bytes = 32 << 10;
    constexpr Method held = Method::held;
    row.one_word =
        plain_elements(either({Threads{256}, Vectors{4}, VectorLength{4}, held}), Vectors{8});
    row.two_words =
        plain_elements(either({Threads{256}, Vectors{4}, VectorLength{2}, held}), Vectors{4});
    row.four_words =
        plain_elements(either({Threads{128}, Vectors{4}, VectorLength{1}, held}), Vectors{4});
    hold_flat_tiles(row, Threads{256});
    row.one_word.flat.single_pass.with_subgroups.vectors = 8;
    row.max_looping_workgroups = 1024;
    row.compaction.single_pass.with_subgroups = {Threads{512}, Vectors{32}, VectorLength{1}, held};
    row.costly_compaction = {Threads{256}, Vectors{16}, VectorLength{1}, held};
    row.histogram = {Threads{256}, Vectors{4}, VectorLength{4}, held};
    row.histogram_words = 4096;
    row.sort_count = {Threads{256}, Vectors{8}, VectorLength{1}, held};
    row.sort_keys.scatter =
        row.sort_pairs.scatter = {{Threads{512}, Vectors{8}, VectorLength{1}, held},
                                  {Threads{256}, Vectors{16}, VectorLength{1}, held}};
    row.sort_wide.scatter = either({Threads{256}, Vectors{8}, VectorLength{1}, held});
    row.sort_merge = {Threads{256}, Vectors{9}, VectorLength{1}, held};
    row.aligns_tiles = true;
    take_single_pass_where_measured(row);
    return row;
}

/// Samsung's GPUs are AMD's RDNA.
constexpr Tuning xclipse_row() {
    Tuning row = amd_row();
    row.family = "Xclipse";
    row.evidence = Evidence::untried;
    row.single_pass_use = SinglePassUse::never;
    row.reason = base_row().reason;
    return row;
}

/// Its GPUs have as many registers for a thread as AMD's, and 32 KB of shared memory.
constexpr Tuning apple_row() {
    Tuning row = amd_row();
    row.family = "Apple";
    row.evidence = Evidence::untried;
    row.aligns_tiles = false;
    return row;
}

constexpr Tuning amd = amd_row();
constexpr Tuning apple = apple_row();
constexpr Tuning xclipse = xclipse_row();
static_assert(rules::flaw_of(amd) == nullptr);
static_assert(rules::flaw_of(apple) == nullptr);
static_assert(rules::flaw_of(xclipse) == nullptr);

}  // namespace

const Tuning& amd_tuning() {
    return amd;
}

const Tuning& apple_tuning() {
    return apple;
}

const Tuning& xclipse_tuning() {
    return xclipse;
}

}  // namespace upsweep::internal
