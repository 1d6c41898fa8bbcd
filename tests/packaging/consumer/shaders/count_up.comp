#version 450
#include "word_buffer.glsl"

layout(local_size_x = 64) in;

#define UPSWEEP_THREADS 64
#define UPSWEEP_VALUE float
#define UPSWEEP_IDENTITY 0.0
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#include "upsweep/workgroup.glsl"

layout(push_constant) uniform Constants {
    float step_size;
    int first;
}
constants;

void main() {
    float per_workgroup;
    float steps = upsweep_exclusive_scan(constants.step_size, per_workgroup);
    steps += per_workgroup * float(gl_WorkGroupID.x);
    words[gl_GlobalInvocationID.x] = uint(constants.first + int(steps));
}
