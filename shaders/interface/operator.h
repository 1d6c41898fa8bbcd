// The parameters of the operator.
#ifndef UPSWEEP_INTERFACE_OPERATOR_H
#define UPSWEEP_INTERFACE_OPERATOR_H

#include "interface/scalar.h"

UPSWEEP_ENUM(Arithmetic)
UPSWEEP_CASE(Arithmetic, add, 0u)
UPSWEEP_CASE(Arithmetic, mul, 1u)
UPSWEEP_CASE(Arithmetic, min, 2u)
UPSWEEP_CASE(Arithmetic, max, 3u)
UPSWEEP_END

UPSWEEP_PARAMETERS(OperatorParameters)
UPSWEEP_CHOICE_PARAMETER(7, arithmetic, ARITHMETIC, Arithmetic)
UPSWEEP_CHOICE_PARAMETER(8, scalar, SCALAR, Scalar)
UPSWEEP_SWITCH_PARAMETER(9, commutative, COMMUTATIVE)
// The two float sums whose additions have a fixed order.
UPSWEEP_SWITCH_PARAMETER(10, reproducible, REPRODUCIBLE)
UPSWEEP_SWITCH_PARAMETER(11, monotone, MONOTONE)
UPSWEEP_END

#ifndef __cplusplus
const bool KEEPS_ORDER = EITHER(REPRODUCIBLE, MONOTONE);
// Items may then be combined in the order that loads best.
const bool ANY_ORDER = BOTH(COMMUTATIVE, !KEEPS_ORDER);
#endif

#endif
