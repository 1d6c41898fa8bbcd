// The size of a value that workgroups show each other; see prefix/published.glsl.
#ifndef UPSWEEP_INTERFACE_PUBLISHED_H
#define UPSWEEP_INTERFACE_PUBLISHED_H

#include "interface/language.h"

// It has an extra word for up to this many of its own.
UPSWEEP_NUMBER(words_for_extra_word, 14u)

#endif
