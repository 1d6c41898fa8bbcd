// What every demo kernel shares.

layout(local_size_x = 128) in;

const float tau = 6.28318531;

uint workgroup_index() {
    return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
}

uint thread_index() {
    return workgroup_index() * gl_WorkGroupSize.x + gl_LocalInvocationIndex;
}

// Of something that turns once in `period` ticks. Exact however long the demo has run.
float phase(uint tick, uint period) {
    return tau * float(tick % period) / float(period);
}

// From linear light to the bytes of an opaque pixel. Bright light saturates softly.
uint to_pixel(vec3 light) {
    return packUnorm4x8(vec4(pow(1.0 - exp(-light), vec3(1.0 / 2.2)), 1.0));
}
