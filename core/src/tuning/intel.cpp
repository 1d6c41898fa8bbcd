#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

/// A thread has a quarter or an eighth of a hardware thread's registers, so tiles stay small.
constexpr Tuning intel_row() {
    Tuning row = base_row();
    row.family = "Intel";
    row.evidence = Evidence::compiled;
    row.for_invocations = 256;
    row.for_shared_bytes = 32 << 10;
    row.one_word.flat =
        plain_tiles(either({Threads{256}, Vectors{4}, VectorLength{4}, Method::reloaded}));
    row.one_word.reduction = {Threads{256}, Vectors{4}, VectorLength{4}, Method::held};
    row.compaction = plain_tiles({{Threads{256}, Vectors{12}, VectorLength{1}, Method::held},
                                  row.one_word.flat.general.without_subgroups});
    row.costly_compaction = {Threads{256}, Vectors{8}, VectorLength{1}, Method::held};
    // At 16 lanes, ranking by ballots spills with any tile. Without them the compiler may take 8.
    row.sort_keys.scatter = row.sort_pairs.scatter =
        no_subgroups({Threads{256}, Vectors{8}, VectorLength{1}, Method::held});
    row.sort_wide.scatter = no_subgroups({Threads{256}, Vectors{4}, VectorLength{1}, Method::held});
    row.sort_merge = {Threads{256}, Vectors{5}, VectorLength{1}, Method::held};
    // So do shuffles of wide values, and beside a look-back those of any with several words.
    for (ElementTuning* elements : {&row.two_words, &row.four_words}) {
        elements->flat.single_pass.with_subgroups =
            elements->segmented.single_pass.with_subgroups = {};
    }
    row.six_words = plain_elements(no_subgroups(row.six_words.one_workgroup), Vectors{1});
    row.sixteen_words = plain_elements(no_subgroups(row.sixteen_words.one_workgroup), Vectors{1});
    take_single_pass_where_measured(row);
    return row;
}

constexpr Tuning intel = intel_row();
static_assert(rules::flaw_of(intel) == nullptr);

}  // namespace

const Tuning& intel_tuning() {
    return intel;
}

}  // namespace upsweep::internal
