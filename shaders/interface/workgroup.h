// The parameters of every kernel: its workgroup, and the tile that this takes at one time.
#ifndef UPSWEEP_INTERFACE_WORKGROUP_H
#define UPSWEEP_INTERFACE_WORKGROUP_H

#include "interface/language.h"

UPSWEEP_PARAMETERS(WorkgroupParameters)
UPSWEEP_NUMBER_PARAMETER(0, threads, THREADS, 128u)
// A thread's items come in vectors: consecutive items, which it loads and stores together.
UPSWEEP_NUMBER_PARAMETER(1, vectors, VECTORS_PER_THREAD, 1u)
UPSWEEP_NUMBER_PARAMETER(2, vector_length, VECTOR_LENGTH, 1u)
// The items stay in registers from their load to their store. Otherwise they are read twice.
UPSWEEP_SWITCH_PARAMETER(3, in_registers, IN_REGISTERS)
// The subgroup size, or 1 in a module without subgroup operations.
UPSWEEP_NUMBER_PARAMETER(4, lanes, LANES, 1u)
// The values that a thread combines at each level of a workgroup's scan.
UPSWEEP_NUMBER_PARAMETER(5, fan_in, FAN_IN, 8u)
UPSWEEP_SWITCH_PARAMETER(6, cpu_driver, CPU_DRIVER)
UPSWEEP_END

// The parameters of the layers have the ids below this one, and each kernel's own start here.
#define UPSWEEP_OWN 38

#ifndef __cplusplus
#extension GL_EXT_control_flow_attributes : require
#if SUBGROUPS
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

// Shared arrays are sized by THREADS, which has the same id: SPIRV-Cross declares those sized by
// gl_WorkGroupSize in an order that Mesa rejects.
layout(local_size_x_id = 0) in;

const uint ITEMS_PER_THREAD = VECTORS_PER_THREAD * VECTOR_LENGTH;
const uint TILE_ITEMS = THREADS * ITEMS_PER_THREAD;
#endif

#endif
