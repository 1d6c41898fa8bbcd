#version 450
#extension GL_GOOGLE_include_directive : require

// Keeps the first k of each tile's candidates, in the order in which they lie. A radix select finds
// the k-th key digit by digit, and of its equals the earliest stay.

#include "collective/threads.glsl"
#include "interface/top_k.h"
#include "io/keys.glsl"
#include "quirks.glsl"

#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#define UPSWEEP_SCOPE own_scope()
#include "include/upsweep/workgroup.glsl"

WORD_VIEW(readonly, list);
WORD_VIEW(writeonly, output);

const uint OWN_BINS = DIVIDE_UP(radix, THREADS);

shared uint bins[OWN_BINS * THREADS];
// The digit of the k-th key, and how many keys have a lower and the same one.
shared uint kth_digit;
shared uint keys_below_digit;
shared uint keys_with_digit;
// A bit for each candidate of the tile.
shared uint sure_bits[THREADS];
shared uint tied_bits[THREADS];

// GLSL cannot pass an array whose size is a parameter.
uint held[ITEMS_PER_THREAD];

struct Tile {
    uint row;
    uint first;
    uint size;
};

// A bit for each of the thread's items that comes before the k-th key, and for each that equals it
// so far. `wanted` of the tile's tied keys stay.
struct Verdict {
    uint sure;
    uint tied;
    uint wanted;
    bool all_tied_stay;
};

uint own_place(const uint item) {
    return item * THREADS + gl_LocalInvocationIndex;
}

bool has_list() {
    return constants.candidates != constants.row_length;
}

uint listed(const Tile tile, const uint candidate) {
    return list_words[offset_of(list_binding) + tile.row * constants.candidates + candidate];
}

// Keys that are not tied count as the last possible one. The k-th cannot lie behind them.
void hold_word(const Tile tile, const uint word, const uint mask, const uint tied) {
    FOR_EACH_ITEM(item) {
        held[item] = tile.first + min(own_place(item), tile.size - 1u);
    }
    if (has_list()) {
        FOR_EACH_ITEM(item) {
            held[item] = listed(tile, held[item]);
        }
    }
    uint row_start = offset_of(input_binding) + tile.row * constants.row_length * KEY_WORDS;
    FOR_EACH_ITEM(item) {
        uint key = word_of(ordered(load_key(row_start, held[item])), word);
        held[item] = ((tied >> item & 1u) != 0u ? key : ~0u) & mask;
    }
}

// Among the keys that start with `prefix`, whose bits are `known`.
void find_kth_digit(const uint prefix, const uint known, const uint shift, const uint wanted) {
    uint first_bin = gl_LocalInvocationIndex * OWN_BINS;
    [[unroll]] for (uint i = 0u; i < OWN_BINS; ++i) {
        bins[first_bin + i] = 0u;
    }
    barrier();
    FOR_EACH_ITEM(item) {
        if ((held[item] & known) == prefix) {
            atomicAdd(bins[held[item] >> shift & (radix - 1u)], 1u);
        }
    }
    barrier();
    uint own = bins[first_bin] + (OWN_BINS == 2u ? bins[first_bin + OWN_BINS - 1u] : 0u);
    uint below = upsweep_exclusive_scan(own);
    [[unroll]] for (uint i = 0u; i < OWN_BINS; ++i) {
        uint keys = bins[first_bin + i];
        if (below < wanted && wanted <= below + keys) {
            kth_digit = first_bin + i;
            keys_below_digit = below;
            keys_with_digit = keys;
        }
        below += keys;
    }
    barrier();
}

Verdict judge_word(const Tile tile, const uint word, Verdict verdict) {
    uint mask = word == 0u ? constants.low_mask : constants.high_mask;
    hold_word(tile, word, mask, verdict.tied);
    uint prefix = 0u;
    uint known = 0u;
    [[dont_unroll]] while ((mask & ~known) != 0u && !verdict.all_tied_stay) {
        uint shift = max(uint(findMSB(mask & ~known)), digit_bits - 1u) - (digit_bits - 1u);
        find_kth_digit(prefix, known, shift, verdict.wanted);
        prefix |= kth_digit << shift;
        known = ~0u << shift;
        verdict.wanted -= keys_below_digit;
        verdict.all_tied_stay = verdict.wanted == keys_with_digit;
    }
    uint lower = 0u;
    uint equal = 0u;
    FOR_EACH_ITEM(item) {
        lower |= (held[item] & known) < prefix ? 1u << item : 0u;
        equal |= (held[item] & known) == prefix ? 1u << item : 0u;
    }
    verdict.sure |= verdict.tied & lower;
    verdict.tied &= equal;
    return verdict;
}

// Afterwards each thread has the bits of 32 consecutive candidates.
void share_verdict(const Verdict verdict) {
    sure_bits[gl_LocalInvocationIndex] = 0u;
    tied_bits[gl_LocalInvocationIndex] = 0u;
    barrier();
    uint bit = 1u << (gl_LocalInvocationIndex % 32u);
    [[dont_unroll]] for (uint items = verdict.sure; items != 0u; items &= items - 1u) {
        atomicOr(sure_bits[own_place(uint(findLSB(items))) / 32u], bit);
    }
    [[dont_unroll]] for (uint items = verdict.tied; items != 0u; items &= items - 1u) {
        atomicOr(tied_bits[own_place(uint(findLSB(items))) / 32u], bit);
    }
    barrier();
}

void list_survivors(const Tile tile, const uint wanted) {
    uint sure = sure_bits[gl_LocalInvocationIndex];
    uint tied = tied_bits[gl_LocalInvocationIndex];
    // In ESSL a count of bits has low precision until it is assigned.
    uint own_ties = uint(bitCount(tied));
    uint own = uint(bitCount(sure)) | own_ties << 16u;
    uint earlier = upsweep_exclusive_scan(own);
    uint ties = min(earlier >> 16u, wanted);
    uint target = offset_of(output_binding) + tile.row * constants.survivors +
                  tile.first / TILE_ITEMS * constants.k + (earlier & 0xFFFFu) + ties;
    [[dont_unroll]] for (; tied != 0u && ties < wanted; ++ties) {
        sure |= tied & (0u - tied);
        tied &= tied - 1u;
    }
    [[dont_unroll]] for (; sure != 0u; sure &= sure - 1u) {
        uint candidate = tile.first + gl_LocalInvocationIndex * 32u + uint(findLSB(sure));
        output_words[target++] = has_list() ? listed(tile, candidate) : candidate;
    }
}

void select_in(const Tile tile) {
    uint own_items = (tile.size + THREADS - 1u - gl_LocalInvocationIndex) / THREADS;
    uint own_bits = own_items == 0u ? 0u : ~0u >> (32u - own_items);
    Verdict verdict = Verdict(0u, own_bits, constants.k, tile.size <= constants.k);
    [[dont_unroll]] for (uint words = KEY_WORDS; words != 0u && !verdict.all_tied_stay;
                         words -= rolled(1u)) {
        verdict = judge_word(tile, words - 1u, verdict);
    }
    share_verdict(verdict);
    list_survivors(tile, verdict.wanted);
}

void main() {
    uint tiles_in_row = divide_up(constants.candidates, TILE_ITEMS);
    [[dont_unroll]] for (uint tile = gl_WorkGroupID.x; tile < constants.rows * tiles_in_row;
                         tile += gl_NumWorkGroups.x) {
        uint first = tile % tiles_in_row * TILE_ITEMS;
        select_in(Tile(tile / tiles_in_row, first, min(constants.candidates - first, TILE_ITEMS)));
    }
}
