#version 450
#extension GL_GOOGLE_include_directive : require

// The scan of elements that lie side by side. A kernel that is made from it holds one layout and
// one pass.

#include "collective/share.glsl"
#include "interface/scan.h"
#include "io/carry.glsl"
#include "io/count.glsl"
#include "ops/scan/heads.glsl"
#include "ops/scan/tile.glsl"

Sequence source_of(const Chain chain) {
    return sequence_of(offset_of(input_role), INPUT_ITEMS, chain.bounds);
}

Sequence target_of(const Chain chain) {
    return sequence_of(offset_of(output_role), OUTPUT_ITEMS, chain.bounds);
}

// Nothing before the last head counts.
Item own_share(const Chain chain, Bounds bounds) {
    uint head = SEGMENTED ? last_head(bounds) : NO_HEAD;
    return Item(reduce_share_from(head != NO_HEAD ? head : bounds.begin, source_of(chain), bounds,
                                  chain.team.member, THREADS),
                head != NO_HEAD && chain.team.member == 0u ? 0u : NO_HEAD);
}

Value initial_value(const Chain chain) {
    uint given[WORDS];
    FOR_EACH_WORD(given[i] = constants.initial_and_resets[i / 4u][i % 4u])
    return load_initial(constants.initial_from, offset_of(initial_role), given);
}

void main() {
    uint lead = SHIFTS ? constants.lead : 0u;
    uint count = live_count(offset_of(count_role), constants.counted_before, constants.count);
    run_pass(Chain(team_of(0u), Bounds(lead, lead + count), offset_of(scratch_role), 1u, 0u),
             Ends(constants.initial_from, constants.total_is, offset_of(total_role)));
}
