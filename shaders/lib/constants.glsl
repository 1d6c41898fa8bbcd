// What changes from one dispatch of a scan, reduction or compaction to the next, as
// `TileConstants` in core/src/kernel_interface.hpp. Offsets count words from a binding's start.

layout(push_constant, std430) uniform Constants {
    uint count;
    uint flags;
    uint input_offset;
    uint output_offset;
    uint state_offset;
    uint extra_offset;
    uint carry_offset;
    uint total_offset;
    uint period;
    uint phase;
    uint inner;
    // The compiler cannot know that this is 0.
    uint zero;
    // A CPU value (the carry, or a comparison's operand), and after it the resets.
    uvec4 tail[5];
}
constants;

const uint FLAG_EXCLUSIVE = 1u;
const uint FLAG_COUNT_IN_STATE = 2u;
const uint FLAG_CARRY_IN_TAIL = 4u;
const uint FLAG_CARRY_IN_STATE = 8u;
const uint FLAG_TOTAL_TO_STATE = 16u;
const uint FLAG_TOTAL_TO_EXTRA = 32u;
const uint FLAG_RESET_AT_END = 64u;
const uint FLAG_QUAD_INPUT = 128u;
const uint FLAG_QUAD_OUTPUT = 256u;
const uint FLAG_QUAD_HEADS = 512u;
const uint FLAG_STATELESS = 1024u;
const uint FLAG_SUM_ENTRIES = 2048u;

bool has_flag(uint flag) {
    return (constants.flags & flag) != 0u;
}

uint reset_count() {
    return (constants.flags >> 16u) & 0xFFu;
}

uint log2_columns() {
    return constants.flags >> 24u;
}

uint tail_word(uint index) {
    return constants.tail[index / 4u][index % 4u];
}
