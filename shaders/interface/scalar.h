// What the bits of a number mean.
#ifndef UPSWEEP_INTERFACE_SCALAR_H
#define UPSWEEP_INTERFACE_SCALAR_H

#include "interface/language.h"

UPSWEEP_ENUM(Scalar)
UPSWEEP_CASE(Scalar, unsigned_integer, 0u)
UPSWEEP_CASE(Scalar, signed_integer, 1u)
UPSWEEP_CASE(Scalar, floating, 2u)
UPSWEEP_END

#endif
