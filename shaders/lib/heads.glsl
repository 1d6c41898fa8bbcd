// Where segments start. Bit e of a run's heads stands for its element e.

uint distance_to_periodic_head(uint index) {
    uint past = (index + constants.phase) % constants.period;
    return past == 0u ? 0u : constants.period - past;
}

bool may_have_heads(uint first, uint elements) {
    if (LAYOUT == LAYOUT_LAST_AXIS || STRIDED) {
        return distance_to_periodic_head(first) < elements;
    }
    return SEGMENTED;
}

uint heads_from_quad(uint first, uint further) {
    uvec4 flags =
        min(LOAD_QUAD(extra, (constants.extra_offset + first) / 4u + further / 4u), uvec4(1u));
    return flags.x | flags.y << 1u | flags.z << 2u | flags.w << 3u;
}

uint heads_of_run(uint first) {
    uint heads = 0u;
    if (LAYOUT == LAYOUT_HEAD_FLAGS) {
        [[unroll]] for (uint e = 0u; e < RUN; ++e) {
            if (first + e < count) {
                heads |= min(extra_words[constants.extra_offset + first + e], 1u) << e;
            }
        }
    } else if (LAYOUT == LAYOUT_RESET_LIST) {
        for (uint i = 0u; i < reset_count(); ++i) {
            uint e = tail_word(WORDS + i) - first;
            heads |= e < RUN ? 1u << e : 0u;
        }
    } else if (SEGMENTED) {
        uint next = distance_to_periodic_head(first);
        [[unroll]] for (uint e = 0u; e < RUN; ++e) {
            if (next == e && first + e < count) {
                heads |= 1u << e;
                next += constants.period;
            }
        }
    }
    return heads;
}

bool is_head(uint heads, uint element) {
    return SEGMENTED && (heads & 1u << element) != 0u;
}
