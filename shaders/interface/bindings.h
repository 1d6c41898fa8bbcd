// The buffers that any kernel may have, and the layout of the scratch. An operation numbers its own
// bindings from 4 to 7.
#ifndef UPSWEEP_INTERFACE_BINDINGS_H
#define UPSWEEP_INTERFACE_BINDINGS_H

#include "interface/language.h"

UPSWEEP_BINDING(scratch_binding, 0u)
UPSWEEP_BINDING(input_binding, 1u)
UPSWEEP_BINDING(output_binding, 2u)
UPSWEEP_BINDING(count_binding, 3u)

UPSWEEP_PARAMETERS(BindingParameters)
// Buffers can be read as quads, which are four aligned words. GL counts that as one more block.
UPSWEEP_SWITCH_PARAMETER(23, quads, QUADS)
UPSWEEP_SWITCH_PARAMETER(24, gpu_count, GPU_COUNT)
UPSWEEP_END

// Words from the start of the staging area. It lies just before the kernels' scratch, so that what
// passes through it can have a binding of its own.
UPSWEEP_NUMBER(staged_count, 0u)
// Two carries, so that a dispatch reads one while it writes the other.
UPSWEEP_NUMBER(staged_even_carry, 16u)
UPSWEEP_NUMBER(staged_odd_carry, 32u)
UPSWEEP_NUMBER(staging_words, 64u)

// Words from the start of the kernels' scratch.
UPSWEEP_NUMBER(scratch_ticket, 0u)
// Only the tests' modules count here, and no kernel clears it.
UPSWEEP_NUMBER(scratch_fallbacks, 4u)
UPSWEEP_NUMBER(scratch_header, 32u)

#ifndef __cplusplus
// These declare `name_words` and `name_quads`. Only a kernel with QUADS may use the latter. A
// buffer that shares a written one's slot loses its `readonly`.
#define READWRITE
#define WORD_VIEW(access, name)                                                \
    layout(std430, binding = name##_binding) access buffer name##_word_block { \
        uint name##_words[];                                                   \
    }
#define QUAD_VIEW(access, name)                                                \
    layout(std430, binding = name##_binding) access buffer name##_quad_block { \
        uvec4 name##_quads[];                                                  \
    }
#endif

#endif
