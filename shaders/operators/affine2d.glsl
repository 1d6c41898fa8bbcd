// 2D affine maps. The columns are (a, b), (c, d) and (x, y).
#ifndef UPSWEEP_OPERATORS_AFFINE2D_GLSL
#define UPSWEEP_OPERATORS_AFFINE2D_GLSL

#define WORDS 6

struct Value {
    vec2 u_axis;
    vec2 v_axis;
    vec2 origin;
};

Value identity() {
    return Value(vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(0.0));
}

Value combine(const Value earlier, const Value later) {
    mat2 linear = mat2(earlier.u_axis, earlier.v_axis);
    return Value(linear * later.u_axis, linear * later.v_axis,
                 linear * later.origin + earlier.origin);
}

Value unpack(uint words[WORDS]) {
    return Value(uintBitsToFloat(uvec2(words[0], words[1])),
                 uintBitsToFloat(uvec2(words[2], words[3])),
                 uintBitsToFloat(uvec2(words[4], words[5])));
}

void pack(const Value value, out uint words[WORDS]) {
    uvec4 axes = floatBitsToUint(vec4(value.u_axis, value.v_axis));
    uvec2 origin = floatBitsToUint(value.origin);
    words = uint[WORDS](axes.x, axes.y, axes.z, axes.w, origin.x, origin.y);
}

#endif
