// The parameters that say how an element is stored.
#ifndef UPSWEEP_INTERFACE_FORMAT_H
#define UPSWEEP_INTERFACE_FORMAT_H

#include "interface/language.h"

// All but the first are one number of 8, 16 or 32 bits.
UPSWEEP_ENUM(Format)
// As the operator has it.
UPSWEEP_CASE(Format, value, 0u)
UPSWEEP_CASE(Format, unsigned_integer, 1u)
UPSWEEP_CASE(Format, signed_integer, 2u)
UPSWEEP_CASE(Format, flag, 3u)
UPSWEEP_CASE(Format, f16, 4u)
UPSWEEP_CASE(Format, bf16, 5u)
UPSWEEP_END

UPSWEEP_PARAMETERS(FormatParameters)
UPSWEEP_CHOICE_PARAMETER(12, input_format, INPUT_FORMAT, Format)
UPSWEEP_NUMBER_PARAMETER(13, input_bits, INPUT_BITS, 32u)
UPSWEEP_CHOICE_PARAMETER(14, output_format, OUTPUT_FORMAT, Format)
UPSWEEP_NUMBER_PARAMETER(15, output_bits, OUTPUT_BITS, 32u)
// The driver's conversions of f16 round to nearest even, and keep denormals.
UPSWEEP_SWITCH_PARAMETER(16, exact_halves, EXACT_HALVES)
UPSWEEP_END

#endif
