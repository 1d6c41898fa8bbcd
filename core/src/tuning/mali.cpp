#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

constexpr Method reloaded = Method::reloaded;

/// A thread has 32 or 64 registers, and shared memory is only the cache.
constexpr Tuning mali_row() {
    Tuning row = base_row();
    row.family = "Mali";
    row.evidence = Evidence::compiled;
    row.for_invocations = 256;
    row.for_shared_bytes = 32 << 10;
    row.sort_keys.scatter = row.sort_pairs.scatter =
        either({Threads{256}, Vectors{8}, VectorLength{1}, Method::held});
    row.sort_wide.scatter = either({Threads{256}, Vectors{4}, VectorLength{1}, Method::held});
    row.sort_merge = {Threads{256}, Vectors{5}, VectorLength{1}, reloaded};
    row.one_word.strided =
        plain_tiles(no_subgroups({Threads{128}, Vectors{8}, VectorLength{2}, reloaded}));
    row.one_word.row_reduction = {Threads{128}, Vectors{2}, VectorLength{1}, reloaded};
    // Mesa takes minutes over shuffles of several words.
    row.two_words = plain_elements(
        no_subgroups({Threads{128}, Vectors{4}, VectorLength{2}, reloaded}), Vectors{2});
    row.four_words = plain_elements(
        no_subgroups({Threads{128}, Vectors{4}, VectorLength{1}, reloaded}), Vectors{2});
    row.six_words = plain_elements(no_subgroups(row.six_words.one_workgroup), Vectors{1});
    row.sixteen_words = plain_elements(no_subgroups(row.sixteen_words.one_workgroup), Vectors{1});
    row.two_words.segmented = row.two_words.strided =
        plain_tiles(no_subgroups({Threads{128}, Vectors{8}, VectorLength{1}, reloaded}));
    row.two_words.row_reduction = {Threads{128}, Vectors{2}, VectorLength{1}, reloaded};
    return row;
}

/// The Mali-T series. In a workgroup of over 64 threads each has 8 vector registers rather than 16,
/// and Mesa's compiler takes minutes to spill a scan into those.
constexpr Tuning midgard_row() {
    Tuning row = base_row();
    row.family = "Mali Midgard";
    row.one_word =
        plain_elements(either({Threads{64}, Vectors{8}, VectorLength{4}, reloaded}), Vectors{4});
    row.two_words =
        plain_elements(either({Threads{64}, Vectors{8}, VectorLength{2}, reloaded}), Vectors{4});
    row.four_words =
        plain_elements(either({Threads{64}, Vectors{4}, VectorLength{2}, reloaded}), Vectors{2});
    row.one_workgroup_compaction = {Threads{64}, Vectors{8}, VectorLength{4}, reloaded};
    row.compaction = plain_tiles(no_subgroups(row.one_workgroup_compaction));
    for (SortTuning* sort : {&row.sort_keys, &row.sort_pairs, &row.sort_wide}) {
        sort->scatter.without_subgroups.method = reloaded;
    }
    row.sort_merge = {Threads{64}, Vectors{5}, VectorLength{1}, reloaded};
    return row;
}

constexpr Tuning mali = mali_row();
constexpr Tuning midgard = midgard_row();
static_assert(rules::flaw_of(mali) == nullptr);
static_assert(rules::flaw_of(midgard) == nullptr);

}  // namespace

const Tuning& mali_tuning(const Capabilities& device) {
    return device.name.find("Mali-T") != std::string::npos ? midgard : mali;
}

}  // namespace upsweep::internal
