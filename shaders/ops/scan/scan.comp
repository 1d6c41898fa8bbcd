#version 450
#extension GL_GOOGLE_include_directive : require

// The scan of every layout. A kernel that is made from it holds one layout and one pass.

#include "collective/run_scan.glsl"
#include "collective/share.glsl"
#include "interface/scan.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "ops/scan/heads.glsl"
#include "ops/scan/own_runs.glsl"
#include "prefix/pass.glsl"

Sequence column_in(Chain chain, uint offset, uint words) {
    return sequence_of(offset + chain.column * words, STRIDED ? constants.stride * words : words,
                       chain.bounds);
}

#define source_of(chain) column_in(chain, offset_of(input_role), INPUT_WORDS)
#define target_of(chain) column_in(chain, offset_of(output_role), OUTPUT_WORDS)

// Nothing before the last head counts.
Item own_share(Chain chain, Bounds bounds) {
    uint head = SEGMENTED ? last_head(bounds) : NO_HEAD;
    bounds.begin = head != NO_HEAD ? head : bounds.begin;
    bounds.end = has_column(chain) ? bounds.end : bounds.begin;
    return Item(reduce_share(source_of(chain), bounds, chain.team.member, chain.team.size),
                head != NO_HEAD && chain.team.member == 0u ? 0u : NO_HEAD);
}

Value initial_value(Chain chain) {
    uint given[WORDS];
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        given[i] = constants.initial_and_resets[i / 4u][i % 4u];
    }
    return load_initial(has_column(chain) ? constants.initial_from : InitialFrom_identity,
                        offset_of(initial_role) + chain.column * WORDS, given);
}

Value process_tile(Chain chain, uint tile, uint turn, Value carried) {
    Team team = chain.team;
    Bounds bounds = Bounds(chain.bounds.begin, has_column(chain) ? chain.bounds.end : 0u);
    Sequence source = source_of(chain);
    OwnRuns own = own_runs_of(team, tile * tile_length(chain), bounds);

    open_tile(chain, tile);
    load_runs(source, own);
    uvec2 heads = heads_of_runs(own);
    Value known = known_prefix(chain, tile, turn, carried);
    RunScan scan = reduce_runs(team, offer_run_totals(team, source, bounds, own, heads));
    announce_tile(chain, tile, scan.parts.total);
    spread_prefixes(team, scan);
    Value prefix = link_tile(chain, tile, scan.parts.total, known);
    store_runs(team, source, target_of(chain), bounds, own, heads, base_of_runs(scan, prefix));
    return extend(prefix, scan.parts.total);
}

void main() {
    uint lead = SHIFTS ? constants.lead : 0u;
    uint count = live_count(offset_of(count_role), constants.counted_before, constants.count);
    Team team = team_of(STRIDED ? constants.column_bits : 0u);
    run_pass(
        Chain(team, Bounds(lead, lead + count), offset_of(scratch_role), constants.columns, 0u),
        constants.total_is, offset_of(total_role));
}
