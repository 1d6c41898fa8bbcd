#version 450
#extension GL_GOOGLE_include_directive : require

// Copies or gathers the elements of long lines. It may widen narrow keys, or narrow them again.

#include "io/key_output.glsl"
#include "io/keys.glsl"
#include "ops/sort/lines.glsl"
#include "quirks.glsl"

WORD_VIEW(readonly, indices);

// Wrong offsets can leave any index.
uint source_of(const Line line, const uint unit) {
    if (constants.gathers == 0u) {
        return unit;
    }
    uint element = unit / constants.element_units;
    uint index =
        min(indices_words[offset_of(indices_binding) + line.begin + element], line.size - 1u);
    return unit + (index - element) * constants.element_units;
}

// `first` and `end` count units in the line.
void move_units(const Line line, uint first, const uint end) {
    uint target_begin = TRUNCATES ? line.begin / constants.count * constants.kept : line.begin;
    uint source = offset_of(input_binding) + line.begin * constants.element_units;
    uint target = offset_of(output_binding) + target_begin * constants.element_units;
    [[dont_unroll]] for (first += gl_LocalInvocationIndex; first < end;
                         first += rolled(TILE_ITEMS)) {
        uint held[ITEMS_PER_THREAD];
        FOR_EACH_ITEM(item) {
            held[item] = source_of(line, min(first + item * THREADS, end - 1u));
        }
        FOR_EACH_ITEM(item) {
            held[item] = load_key_unit(source + held[item]);
        }
        FOR_EACH_ITEM(item) {
            if (first + item * THREADS < end) {
                store_key_unit(target + first + item * THREADS, held[item]);
            }
        }
    }
}

void main() {
    uint tiles = tile_count(constants.tile_length);
    [[dont_unroll]] for (uint number = gl_WorkGroupID.x; number < tiles;
                         number += gl_NumWorkGroups.x) {
        Tile tile = tile_at(number, constants.tile_length);
        uint first = tile.first - tile.line.begin;
        move_units(tile.line, first * constants.element_units,
                   min(first + tile.size, constants.kept) * constants.element_units);
    }
}
