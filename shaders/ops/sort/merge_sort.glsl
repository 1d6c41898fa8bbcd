// Sorts each line of a window in shared memory. Each thread sorts a strip of RUNS keys, and then
// ever longer pieces are merged along their merge path (Green, McColl and Bader, 2012). Only the
// one line that crosses from a piece into the next needs merging.
#ifndef UPSWEEP_OPS_SORT_MERGE_SORT_GLSL
#define UPSWEEP_OPS_SORT_MERGE_SORT_GLSL

#include "ops/sort/windows.glsl"
#include "quirks.glsl"

// A merge reads past the last key.
const uint PLANE = TILE + RUNS + 1u;

// The keys, word by word, as unsigned numbers that are to ascend.
shared uint key_planes[KEY_WORDS * PLANE];
// A key's first place in the window, and in the high half its index in its line.
shared uint tags[PLANE];
// Where the line of each strip's first key begins, and in the high half where it ends.
shared uint strip_lines[THREADS];

// GLSL cannot pass an array whose size is a parameter.
uvec2 strip_keys[RUNS];
uint strip_tags[RUNS];

uvec2 shared_key(uint place) {
    return uvec2(key_planes[place], KEY_WORDS == 2u ? key_planes[PLANE + place] : 0u);
}

void share_key(uint place, uvec2 key) {
    key_planes[place] = key.x;
    if (KEY_WORDS == 2u) {
        key_planes[PLANE + place] = key.y;
    }
}

bool precedes(uvec2 one, uvec2 other) {
    return KEY_WORDS == 1u || one.y == other.y ? one.x < other.x : one.y < other.y;
}

void share_strip(uint first, uint end) {
    FOR_EACH_RUN(run) {
        if (first + run < end) {
            share_key(first + run, strip_keys[run]);
            tags[first + run] = strip_tags[run];
        }
    }
}

// Gives a bit for each key that starts a line.
uint take_strip(Window window, uint first, uint last_head) {
    uint starts = 0u;
    FOR_EACH_RUN(run) {
        uint place = first + run;
        if (is_head(window, place, last_head)) {
            last_head = place;
            starts |= 1u << run;
        }
        strip_keys[run] = shared_key(place);
        strip_tags[run] = place | (place - last_head) << 16u;
    }
    return starts;
}

void order_neighbours(uint parity, uint starts) {
    [[unroll]] for (uint run = unrolled_from(parity + 1u); run < RUNS; run += 2u) {
        uvec2 key = strip_keys[run];
        uvec2 key_before = strip_keys[run - 1u];
        uint tag = strip_tags[run];
        uint tag_before = strip_tags[run - 1u];
        bool swaps = precedes(key, key_before) && (starts >> run & 1u) == 0u;
        strip_keys[run] = swaps ? key_before : key;
        strip_keys[run - 1u] = swaps ? key : key_before;
        strip_tags[run] = swaps ? tag_before : tag;
        strip_tags[run - 1u] = swaps ? tag : tag_before;
    }
}

// Odd-even transposition, which is stable.
void sort_strip(Window window) {
    uint first = gl_LocalInvocationIndex * RUNS;
    uvec2 line = uvec2(first);
    if (first < window.size) {
        line = line_around(window, first);
        uint starts = take_strip(window, first, line.x);
        [[dont_unroll]] for (uint phase = 0u; phase < RUNS; phase += rolled_step(2u)) {
            order_neighbours(0u, starts);
            order_neighbours(1u, starts);
        }
        share_strip(first, window.size);
    }
    strip_lines[gl_LocalInvocationIndex] = line.x | line.y << 16u;
}

// Two sorted pieces that meet in the middle.
struct Pieces {
    uint begin;
    uint middle;
    uint end;
};

// Where the first piece goes on, once the merge has filled all places before `place`.
uint merge_path(Pieces pieces, uint place) {
    uint low = max(place + pieces.middle, pieces.begin + pieces.end) - pieces.end;
    uint high = min(place, pieces.middle);
    [[dont_unroll]] while (low < high) {
        uint left = (low + high) / 2u;
        bool too_far = precedes(shared_key(pieces.middle + place - 1u - left), shared_key(left));
        high = too_far ? left : high;
        low = too_far ? low : left + 1u;
    }
    return low;
}

void merge_strip(Pieces pieces, uint first) {
    uint left = merge_path(pieces, first);
    uint right = pieces.middle + first - left;
    uvec2 left_key = shared_key(left);
    uvec2 right_key = shared_key(right);
    FOR_EACH_RUN(run) {
        bool takes_right =
            right < pieces.end && (left >= pieces.middle || precedes(right_key, left_key));
        uint taken = takes_right ? right : left;
        strip_keys[run] = takes_right ? right_key : left_key;
        strip_tags[run] = tags[taken];
        uvec2 next = shared_key(taken + 1u);
        left = takes_right ? left : taken + 1u;
        right = takes_right ? taken + 1u : right;
        left_key = takes_right ? left_key : next;
        right_key = takes_right ? next : right_key;
    }
}

// Each piece has `strips` strips.
void merge_pieces(uint strips) {
    uint thread = gl_LocalInvocationIndex;
    uint middle_strip = (thread & ~(strips - 1u)) | strips;
    uint line = strip_lines[middle_strip];
    Pieces pieces = Pieces(max((middle_strip - strips) * RUNS, line & 0xFFFFu), middle_strip * RUNS,
                           min((middle_strip + strips) * RUNS, line >> 16u));
    uint first = max(thread * RUNS, pieces.begin);
    uint end = min((thread + 1u) * RUNS, pieces.end);
    if (TRUNCATES) {
        end = min(end, pieces.begin + constants.kept);
    }
    bool merges = pieces.begin < pieces.middle && first < end;
    if (merges) {
        merge_strip(pieces, first);
    }
    barrier();
    if (merges) {
        share_strip(first, end);
    }
}

// Starts and ends with a barrier.
void sort_lines(Window window) {
    barrier();
    sort_strip(window);
    barrier();
    [[dont_unroll]] for (uint strips = 1u; strips * RUNS < window.size; strips *= 2u) {
        merge_pieces(strips);
        barrier();
    }
}

#endif
