#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// Polaris and Van Gogh hold these tiles with registers to spare.
constexpr Tuning amd_row() {
    Tuning row = unknown_row();
    row.family = "AMD";
    row.evidence = Evidence::compiled;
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
    row.aligns_tiles = true;
    return row;
}

/// Samsung's GPUs are AMD's RDNA.
constexpr Tuning xclipse_row() {
    Tuning row = amd_row();
    row.family = "Xclipse";
    row.evidence = Evidence::untried;
    return row;
}

constexpr Tuning amd = amd_row();
constexpr Tuning xclipse = xclipse_row();
static_assert(rules::flaw_of(amd) == nullptr);
static_assert(rules::flaw_of(xclipse) == nullptr);

}  // namespace

const Tuning& amd_tuning() {
    return amd;
}

const Tuning& xclipse_tuning() {
    return xclipse;
}

}  // namespace upsweep::internal
