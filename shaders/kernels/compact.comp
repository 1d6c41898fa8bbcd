#version 450
#extension GL_GOOGLE_include_directive : require

// A compaction is a scan of what is kept. The input binding holds what is tested: the elements, or
// their flags. Flagged elements have PAYLOAD_WORDS words, and lie in the extra binding.

#include "lib/chained_scan.glsl"

// The tile's kept elements, or their indices if they are flagged. From here they are stored side by
// side, which scattered threads could not do.
shared uint kept[TILE];

void gather_kept(uint tile) {
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        uint first = first_in_row(tile, row);
        uint rank = before_run(row);
        [[unroll]] for (uint e = 0u; e < RUN; ++e) {
            if (element_of(tile_runs[row], first, e) != 0u) {
                kept[rank++] = OPERATION == KEEP_FLAGGED ? first + e : tile_runs[row].words[e];
            }
        }
    }
    barrier();
}

uint kept_word(uint word) {
    uint element = kept[word / PAYLOAD_WORDS];
    return OPERATION == KEEP_FLAGGED
               ? extra_words[constants.extra_offset + element * PAYLOAD_WORDS + word % PAYLOAD_WORDS]
               : element;
}

void store_kept(uint elements) {
    uint start = constants.output_offset + tile_prefix * PAYLOAD_WORDS;
    uint words = elements * PAYLOAD_WORDS;
    // Neighbouring threads then share whole 128-byte lines. Those that wrap below 0 sit out.
    uint lead = start % 32u;
    for (uint step = 0u; step < words + lead; step += 4u * THREADS) {
        [[unroll]] for (uint i = 0u; i < 4u; ++i) {
            uint word = step + i * THREADS + thread - lead;
            if (word < words) {
                output_words[start + word] = kept_word(word);
            }
        }
    }
}

void main() {
    start_tiles();
    uint turns = tiles_per_workgroup();
    for (uint turn = 0u; turn < turns; ++turn) {
        uint tile = take_tile(turn);
        if (tile >= tile_count()) {
            break;
        }
        Item aggregate = scan_tile_locally(tile, turn);
        gather_kept(tile);
        link_tile(tile, aggregate);
        store_kept(aggregate.value);
    }
}
