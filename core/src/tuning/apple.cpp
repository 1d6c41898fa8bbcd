#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// Its GPUs have as many registers for a thread as AMD's, and 32 KB of shared memory.
constexpr Tuning apple_row() {
    Tuning row = unknown_row();
    row.family = "Apple";
    row.evidence = Evidence::untried;
    row.for_invocations = 256;
    row.for_shared_bytes = 32 << 10;
    constexpr Method held = Method::held;
    row.one_word =
        plain_elements(either({Threads{256}, Vectors{4}, VectorLength{4}, held}), Vectors{8});
    row.two_words =
        plain_elements(either({Threads{256}, Vectors{4}, VectorLength{2}, held}), Vectors{4});
    row.four_words =
        plain_elements(either({Threads{128}, Vectors{4}, VectorLength{1}, held}), Vectors{4});
    row.sort_keys.scatter = row.sort_pairs.scatter =
        either({Threads{256}, Vectors{8}, VectorLength{1}, held});
    row.sort_wide.scatter = either({Threads{256}, Vectors{8}, VectorLength{1}, held});
    row.sort_merge = {Threads{256}, Vectors{9}, VectorLength{1}, held};
    return row;
}

constexpr Tuning apple = apple_row();
static_assert(rules::flaw_of(apple) == nullptr);

}  // namespace

const Tuning& apple_tuning() {
    return apple;
}

}  // namespace upsweep::internal
