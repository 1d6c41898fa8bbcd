// The four bindings. A quad view shares its binding with the word view, but GL counts it as one
// more storage block, so devices with few blocks go without.

layout(std430, binding = 0) readonly buffer InputWords {
    uint input_words[];
};
layout(std430, binding = 1) writeonly buffer OutputWords {
    uint output_words[];
};
// The scratch; or, for a single workgroup that needs none, the caller's carry.
layout(std430, binding = 2) coherent buffer StateWords {
    uint state_words[];
};
// Head flags, a flagged compaction's elements or a sort's payload; else the total.
layout(std430, binding = 3) buffer ExtraWords {
    uint extra_words[];
};

#if VECTORS
layout(std430, binding = 0) readonly buffer InputQuads {
    uvec4 input_quads[];
};
layout(std430, binding = 1) writeonly buffer OutputQuads {
    uvec4 output_quads[];
};
layout(std430, binding = 2) coherent buffer StateQuads {
    uvec4 state_quads[];
};
layout(std430, binding = 3) readonly buffer ExtraQuads {
    uvec4 extra_quads[];
};

#define LOAD_QUAD(buffer_name, quad) buffer_name##_quads[quad]
#else
#define LOAD_QUAD(buffer_name, quad)                                               \
    uvec4(buffer_name##_words[4u * (quad)], buffer_name##_words[4u * (quad) + 1u], \
          buffer_name##_words[4u * (quad) + 2u], buffer_name##_words[4u * (quad) + 3u])
#endif
