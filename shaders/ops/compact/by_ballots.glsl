// A compaction with subgroups. A run is one element, so a ballot ranks the runs that a subgroup
// loaded side by side, and the kept ones are stored side by side straight from their registers.
#ifndef UPSWEEP_OPS_COMPACT_BY_BALLOTS_GLSL
#define UPSWEEP_OPS_COMPACT_BY_BALLOTS_GLSL

#include "collective/ballots.glsl"
#include "collective/workgroup_scan.glsl"
#include "ops/compact/predicate.glsl"
#include "quirks.glsl"

#if SUBGROUPS
// GLSL cannot pass an array whose size is a parameter.
uint held_words[RUNS];

uint first_index(uint tile) {
    return tile * TILE + thread_index() / LANES * (LANES * RUNS) + lane_index();
}

uint present_runs(uint tile, uint count) {
    return divide_up(count - min(first_index(tile), count), LANES);
}

void load_tested(uint tile, uint count) {
    uint start = offset_of(input_role) + first_index(tile);
    uint present = present_runs(tile, count);
    FOR_EACH_RUN(run) {
        uint word = 0u;
        if (run < present) {
            word = input_words[start + run * LANES];
        }
        held_words[run] = word;
    }
}

Kept count_kept(uint tile, uint count) {
    uint mask = 0u;
    FOR_EACH_RUN(run) {
        mask |= lift(held_words[run]) << run;
    }
    uint present = present_runs(tile, count);
    mask &= present < 32u ? (1u << present) - 1u : ~0u;
    Scanned scanned =
        scan_groups(team_of(0u), subgroup_inclusive_scan(headless(uint(bitCount(mask)))));
    return Kept(mask, scanned.total.value, scanned.earlier.value);
}

#define keeps(kept, run) (((kept).mask & 1u << (run)) != 0u)

// Flagged elements of one word take their flags' registers, and load during the look-back.
void gather_kept(uint tile, Kept kept) {
    if (both(PREDICATE == Predicate_flag, ELEMENT_WORDS == 1u)) {
        uint first = afresh(first_index(tile), 1u);
        FOR_EACH_RUN(run) {
            if (keeps(kept, run)) {
                held_words[run] = element_word(first, run * LANES);
            }
        }
    }
}

// Lanes take the words of the subgroup's elements in turn, whichever element they belong to.
void copy_wide_elements(uint first, uint target, uvec4 votes) {
    [[dont_unroll]] for (uint i = rolled_from(0u); i < ELEMENT_WORDS; ++i) {
        uint word = i * LANES + lane_index();
        uint lane = word / ELEMENT_WORDS;
        uint rank = votes_below(votes, lane);
        if (votes_below(votes, lane + 1u) != rank) {
            output_words[target + rank * ELEMENT_WORDS + word % ELEMENT_WORDS] =
                element_word(first, word);
        }
    }
}

void store_kept(uint tile, Kept kept, uint before_tile) {
    uint target = offset_of(output_role) + (before_tile + kept.earlier) * ELEMENT_WORDS;
    if (ELEMENT_WORDS == 1u) {
        FOR_EACH_RUN(run) {
            uvec4 votes = ballot(keeps(kept, run));
            uint own_target = target + votes_below(votes, lane_index());
            if (keeps(kept, run)) {
                output_words[own_target] = held_words[run];
            }
            target += votes_below(votes, LANES);
        }
    } else {
        [[dont_unroll]] for (uint run = rolled_from(0u); run < RUNS; ++run) {
            uvec4 votes = ballot(keeps(kept, run));
            copy_wide_elements(first_index(tile) - lane_index() + run * LANES, target, votes);
            target += votes_below(votes, LANES) * ELEMENT_WORDS;
        }
    }
}
#endif

#endif
