// The output of sorted keys.
#ifndef UPSWEEP_IO_KEY_OUTPUT_GLSL
#define UPSWEEP_IO_KEY_OUTPUT_GLSL

#include "interface/buffers.h"
#include "interface/parameters.glsl"

WORD_VIEW(writeonly, output);

// Takes what `load_key_item` gives.
void store_key_item(uint item, uint word) {
    output_words[item] = word;
}

#endif
