// What a dispatch carries in and out: its initial value, and its total.
#ifndef UPSWEEP_INTERFACE_CARRIES_H
#define UPSWEEP_INTERFACE_CARRIES_H

#include "interface/bindings.h"

UPSWEEP_BINDING(initial_binding, 4u)
UPSWEEP_BINDING(total_binding, 5u)

// Where the value to the left of a dispatch's first element lies.
UPSWEEP_ENUM(InitialFrom)
UPSWEEP_CASE(InitialFrom, identity, 0u)
UPSWEEP_CASE(InitialFrom, constants, 1u)
UPSWEEP_CASE(InitialFrom, range, 2u)
// A range that the total replaces, and which is read through the total's binding.
UPSWEEP_CASE(InitialFrom, total, 3u)
UPSWEEP_END

// What a dispatch writes as its total.
UPSWEEP_ENUM(TotalIs)
UPSWEEP_CASE(TotalIs, unwanted, 0u)
UPSWEEP_CASE(TotalIs, combined, 1u)
// A reset follows the last element.
UPSWEEP_CASE(TotalIs, identity, 2u)
UPSWEEP_END

#endif
