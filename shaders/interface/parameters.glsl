// The parameters as GLSL sees them, and the extensions that a module may use.
#ifndef UPSWEEP_INTERFACE_PARAMETERS_GLSL
#define UPSWEEP_INTERFACE_PARAMETERS_GLSL

#extension GL_EXT_control_flow_attributes : require
#if SUBGROUPS
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

#include "interface/choices.h"

// Shared arrays are sized by THREADS, which has the same id: SPIRV-Cross declares those sized by
// gl_WorkGroupSize in an order that Mesa rejects.
layout(local_size_x_id = 0) in;

#define UPSWEEP_NUMBER_PARAMETER(id, name, NAME, usual) \
    layout(constant_id = id) const uint NAME = usual;
#define UPSWEEP_CHOICE_PARAMETER(id, name, NAME, Enum) \
    layout(constant_id = id) const uint NAME = 0u;
#define UPSWEEP_SWITCH_PARAMETER(id, name, NAME)            \
    layout(constant_id = id) const uint NAME##_NUMBER = 0u; \
    const bool NAME = NAME##_NUMBER != 0u;
#include "interface/parameter_list.h"

const uint TILE = THREADS * RUNS * RUN_LENGTH;
const bool SEGMENTED = HEADS != Heads_none;
// The order of the operator's applications is part of the result.
const bool KEEPS_ORDER = REPRODUCIBLE ? true : MONOTONE;
const bool LOOKS_BACK = PASS == Pass_look_back;

#define divide_up(dividend, divisor) (((dividend) + (divisor)-1u) / (divisor))

#endif
