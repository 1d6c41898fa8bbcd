// A thread's runs in a tile, and their loads.
//
// Whole runs take the fast code, which is unrolled where the tile is held. A run that the input's
// start or end cuts is read element by element, in a rolled loop.
#ifndef UPSWEEP_OPS_SCAN_OWN_RUNS_GLSL
#define UPSWEEP_OPS_SCAN_OWN_RUNS_GLSL

#include "collective/run_scan.glsl"
#include "io/input.glsl"
#include "quirks.glsl"

// GLSL cannot pass an array whose size is a parameter.
InputRun held_runs[HOLDS ? RUNS : 1u];

struct OwnRuns {
    // The index of the first, and the indices from one to the next.
    uint first;
    uint spacing;
    // The whole ones. Only the first can start before the input does.
    uint first_whole;
    uint end_of_whole;
    // RUN_LENGTH bits for each run, which are set where a segment starts.
    uvec2 heads;
};

OwnRuns own_runs_of(const Team team, const uint tile_start, const Bounds bounds) {
    OwnRuns own;
    own.first = tile_start + first_position(team) * RUN_LENGTH;
    own.spacing = position_step(team) * RUN_LENGTH;
    uint room = bounds.end - min(own.first + RUN_LENGTH - 1u, bounds.end);
    own.end_of_whole = (room + own.spacing - 1u) >> findLSB(own.spacing);
    own.first_whole = SHIFTS ? min(uint(own.first < bounds.begin), own.end_of_whole) : 0u;
    own.heads = uvec2(0u);
    return own;
}

#define has_whole_runs(own) ((own).first_whole < (own).end_of_whole)

bool is_whole(const OwnRuns own, const uint run) {
    return run < own.end_of_whole && (run != 0u || own.first_whole == 0u);
}

// The indices from the first run to the whole one that lies nearest to `run`. Loads under a
// condition would spill, so that one is loaded in its place.
uint to_whole_run(const OwnRuns own, const uint run) {
    return (run == 0u ? own.first_whole : min(run, own.end_of_whole - 1u)) * own.spacing;
}

void load_runs(const Sequence source, const OwnRuns own) {
    if (!HOLDS) {
        return;
    }
    if (!has_whole_runs(own)) {
        return;
    }
    if (INPUT_FILLS_BLOCKS) {
        if (has_input_blocks(source)) {
            FOR_EACH_RUN(run) {
                held_runs[run] = load_blocks(source, own.first, to_whole_run(own, run));
            }
            return;
        }
    }
    FOR_EACH_RUN(run) {
        held_runs[run] = load_items(source, own.first, to_whole_run(own, run));
    }
}

InputRun whole_run(const Sequence source, const OwnRuns own, const uint run) {
    return HOLDS ? held_runs[run] : load_run(source, own.first, run * own.spacing);
}

const uint RUN_BITS = (1u << RUN_LENGTH) - 1u;
const bool FEW_HEADS = RUNS * RUN_LENGTH <= 32u;

uint heads_of_run(const OwnRuns own, const uint run) {
    uint bit = run * RUN_LENGTH;
    return SEGMENTED
               ? (FEW_HEADS || bit < 32u ? own.heads.x : own.heads.y) >> (bit % 32u) & RUN_BITS
               : 0u;
}

#endif
