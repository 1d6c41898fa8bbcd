#version 450
#extension GL_GOOGLE_include_directive : require

// Copies or gathers the elements of long lines. It may widen narrow keys, or narrow them again.

#include "io/key_output.glsl"
#include "io/keys.glsl"
#include "ops/sort/lines.glsl"
#include "quirks.glsl"

WORD_VIEW(readonly, indices);

// Wrong offsets can leave any index.
uint source_of(const Line line, const uint item) {
    if (constants.gathers == 0u) {
        return item;
    }
    uint element = item / constants.element_items;
    uint index = min(indices_words[offset_of(indices_role) + line.begin + element], line.size - 1u);
    return item + (index - element) * constants.element_items;
}

// `first` and `end` count items in the line.
void move_items(const Line line, uint first, const uint end) {
    uint target_begin = TRUNCATES ? line.begin / constants.count * constants.kept : line.begin;
    uint source = offset_of(input_role) + line.begin * constants.element_items;
    uint target = offset_of(output_role) + target_begin * constants.element_items;
    [[dont_unroll]] for (first += gl_LocalInvocationIndex; first < end;
                         first += rolled_step(TILE)) {
        uint held[RUNS];
        FOR_EACH_RUN(run) {
            held[run] = source_of(line, min(first + run * THREADS, end - 1u));
        }
        FOR_EACH_RUN(run) {
            held[run] = load_key_item(source + held[run]);
        }
        FOR_EACH_RUN(run) {
            if (first + run * THREADS < end) {
                store_key_item(target + first + run * THREADS, held[run]);
            }
        }
    }
}

void main() {
    FOR_EACH_OWN_PARTITION(part) {
        Line line = line_of(part);
        uvec2 bounds = bounds_in_line(line, part);
        move_items(line, bounds.x * constants.element_items,
                   min(bounds.y, constants.kept) * constants.element_items);
    }
}
