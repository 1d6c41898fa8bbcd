// The words that move with the keys.
#ifndef UPSWEEP_OPS_SORT_PAYLOAD_GLSL
#define UPSWEEP_OPS_SORT_PAYLOAD_GLSL

#include "interface/sort_common.h"

WORD_VIEW(readonly, payload_input);
WORD_VIEW(READWRITE, payload_output);

#endif
