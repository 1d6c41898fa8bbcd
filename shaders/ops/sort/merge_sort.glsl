// Sorts each line of a window in shared memory. Each thread sorts a strip of ITEMS_PER_THREAD keys,
// and then ever longer pieces are merged along their merge path (Green, McColl and Bader, 2012).
// Only the one line that crosses from a piece into the next needs merging.
#ifndef UPSWEEP_OPS_SORT_MERGE_SORT_GLSL
#define UPSWEEP_OPS_SORT_MERGE_SORT_GLSL

#include "collective/vote.glsl"
#include "ops/sort/window_lines.glsl"
#include "quirks.glsl"

// A merge reads past the last key.
const uint PLANE = TILE_ITEMS + ITEMS_PER_THREAD + 1u;

// The keys, word by word, as unsigned numbers that are to ascend.
shared uint key_planes[KEY_WORDS * PLANE];
// A key's first place in the window, and in the high half its index in its line.
shared uint tags[PLANE];
// Where the line of each strip's first key begins, and in the high half where it ends.
shared uint strip_lines[THREADS];

// GLSL cannot pass an array whose size is a parameter.
uvec2 strip_keys[ITEMS_PER_THREAD];
uint strip_tags[ITEMS_PER_THREAD];

#define FOR_EACH_IN_STRIP(item) \
    [[unroll]] for (uint item = ROLLED_ON_CPU(0u); item < ITEMS_PER_THREAD; ++item)

uvec2 shared_key(const uint place) {
    return uvec2(key_planes[place], KEY_WORDS == 2u ? key_planes[PLANE + place] : 0u);
}

void share_key(const uint place, const uvec2 key) {
    key_planes[place] = key.x;
    if (KEY_WORDS == 2u) {
        key_planes[PLANE + place] = key.y;
    }
}

bool precedes(const uvec2 one, const uvec2 other) {
    bool low_precedes = one.x < other.x;
    bool high_precedes = one.y < other.y;
    bool low_decides = KEY_WORDS == 1u || one.y == other.y;
    return low_decides ? low_precedes : high_precedes;
}

void share_strip(const uint first, const uint end) {
    FOR_EACH_IN_STRIP(item) {
        if (first + item < end) {
            share_key(first + item, strip_keys[item]);
            tags[first + item] = strip_tags[item];
        }
    }
}

// Gives a bit for each key that starts a line.
uint take_strip(const Window window, const uint first, uint last_head) {
    uint starts = 0u;
    FOR_EACH_IN_STRIP(item) {
        uint place = first + item;
        if (is_head(window, place, last_head)) {
            last_head = place;
            starts |= 1u << item;
        }
        strip_keys[item] = shared_key(place);
        strip_tags[item] = place | (place - last_head) << 16u;
    }
    return starts;
}

void order_neighbours(const uint parity, const uint starts) {
    [[unroll]] for (uint item = ROLLED_ON_CPU(parity + 1u); item < ITEMS_PER_THREAD; item += 2u) {
        uvec2 key = strip_keys[item];
        uvec2 key_before = strip_keys[item - 1u];
        uint tag = strip_tags[item];
        uint tag_before = strip_tags[item - 1u];
        bool swaps = precedes(key, key_before) && (starts >> item & 1u) == 0u;
        strip_keys[item] = swaps ? key_before : key;
        strip_keys[item - 1u] = swaps ? key : key_before;
        strip_tags[item] = swaps ? tag_before : tag;
        strip_tags[item - 1u] = swaps ? tag : tag_before;
    }
}

// Odd-even transposition, which is stable.
void sort_strip(const Window window, const uvec2 line) {
    uint first = gl_LocalInvocationIndex * ITEMS_PER_THREAD;
    if (first < window.size) {
        uint starts = take_strip(window, first, line.x);
        [[dont_unroll]] for (uint phase = 0u; phase < ITEMS_PER_THREAD; phase += rolled(2u)) {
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
uint merge_path(const Pieces pieces, const uint place) {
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

void merge_strip(const Pieces pieces, const uint first) {
    uint left = merge_path(pieces, first);
    uint right = pieces.middle + first - left;
    uvec2 left_key = shared_key(left);
    uvec2 right_key = shared_key(right);
    FOR_EACH_IN_STRIP(item) {
        bool has_right = right < pieces.end;
        bool lacks_left = left >= pieces.middle;
        bool right_precedes = precedes(right_key, left_key);
        bool prefers_right = lacks_left || right_precedes;
        bool takes_right = has_right && prefers_right;
        uint taken = takes_right ? right : left;
        strip_keys[item] = takes_right ? right_key : left_key;
        strip_tags[item] = tags[taken];
        uvec2 next = shared_key(taken + 1u);
        left += uint(!takes_right);
        right += uint(takes_right);
        left_key = takes_right ? left_key : next;
        right_key = takes_right ? next : right_key;
    }
}

// Each piece has `strips` strips. No line of the last round reaches past the middle of a piece, so
// that round merges at both ends of every piece.
void merge_pieces(const uint strips, const bool is_last_round) {
    uint thread = gl_LocalInvocationIndex;
    uint middle_strip =
        is_last_round ? clamp((thread + strips / 2u) & ~(strips - 1u), strips, THREADS - strips)
                      : (thread & ~(strips - 1u)) | strips;
    uint line = strip_lines[middle_strip];
    Pieces pieces = Pieces(max((middle_strip - strips) * ITEMS_PER_THREAD, line & 0xFFFFu),
                           middle_strip * ITEMS_PER_THREAD,
                           min((middle_strip + strips) * ITEMS_PER_THREAD, line >> 16u));
    uint first = max(thread * ITEMS_PER_THREAD, pieces.begin);
    uint end = min((thread + 1u) * ITEMS_PER_THREAD, pieces.end);
    if (TRUNCATES) {
        end = min(end, pieces.begin + constants.kept);
    }
    bool merges = pieces.begin < pieces.middle && first < end;
    if (merges) {
        merge_strip(pieces, first);
    } else if (IN_REGISTERS) {
        // Or else compilers keep the last strip in registers throughout. VideoCore's hangs on this.
        FOR_EACH_IN_STRIP(item) {
            strip_keys[item] = uvec2(0u);
            strip_tags[item] = 0u;
        }
    }
    barrier();
    if (merges) {
        share_strip(first, end);
    }
}

// Gives each key's tag the place that follows all those of its line that precede it.
void rank_by_counting(const Window window) {
    [[dont_unroll]] for (uint place = gl_LocalInvocationIndex; place < window.size;
                         place += rolled(THREADS)) {
        uvec2 line = line_around(window, place);
        uvec2 key = shared_key(place);
        uint rank = line.x;
        for (uint other = line.x; other < line.y; ++other) {
            uvec2 other_key = shared_key(other);
            bool is_lower = precedes(other_key, key);
            bool is_higher = precedes(key, other_key);
            rank += uint(other < place ? !is_higher : is_lower);
        }
        tags[rank] = place | (place - line.x) << 16u;
    }
}

// Up to this many comparisons for each thread, counting is quicker than merging.
const uint FEW_COMPARISONS = LINES == Lines_one ? 144u : 16u * ITEMS_PER_THREAD;

// Sorts the tags. It starts and ends with a barrier.
void sort_lines(const Window window) {
    barrier();
    uint first = gl_LocalInvocationIndex * ITEMS_PER_THREAD;
    uvec2 line = first < window.size ? line_around(window, first) : uvec2(first);
    uint longest = LINES == Lines_segments ? workgroup_max(line.y - line.x)
                   : LINES == Lines_rows   ? constants.count
                                           : window.size;
    if (longest * divide_up(window.size, THREADS) <= FEW_COMPARISONS) {
        rank_by_counting(window);
        barrier();
        return;
    }
    sort_strip(window, line);
    barrier();
    uint last_strips = 2u << uint(findMSB(max(2u * longest / ITEMS_PER_THREAD, 1u)));
    [[dont_unroll]] for (uint strips = 1u;
                         strips <= last_strips && strips * ITEMS_PER_THREAD < window.size;
                         strips *= 2u) {
        merge_pieces(strips, strips == last_strips);
        barrier();
    }
}

#endif
