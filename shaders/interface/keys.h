// The parameters of the keys of sorts and of top k, which are their input and their output.
#ifndef UPSWEEP_INTERFACE_KEYS_H
#define UPSWEEP_INTERFACE_KEYS_H

#include "interface/scalar.h"
#include "interface/workgroup.h"

UPSWEEP_PARAMETERS(KeyParameters)
UPSWEEP_CHOICE_PARAMETER(UPSWEEP_OWN, scalar, KEY_SCALAR, Scalar)
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 1, words, KEY_WORDS, 1u)
// Of float keys: infinity's bits at the top of a word, or the high word of f64's.
UPSWEEP_NUMBER_PARAMETER(UPSWEEP_OWN + 2, infinity, KEY_INFINITY, 0u)
UPSWEEP_SWITCH_PARAMETER(UPSWEEP_OWN + 3, descending, DESCENDING)
UPSWEEP_END

UPSWEEP_NUMBER(digit_bits, 8u)
UPSWEEP_NUMBER(radix, 1u << digit_bits)
UPSWEEP_NUMBER(passes_in_word, 32u / digit_bits)

#endif
