// A window is consecutive short lines that fit a tile together. A place counts from its start.
#ifndef UPSWEEP_OPS_SORT_WINDOW_GLSL
#define UPSWEEP_OPS_SORT_WINDOW_GLSL

#include "interface/sort_merge.h"

WORD_VIEW(readonly, list);

struct Window {
    uint first;
    uint size;
};

#endif
