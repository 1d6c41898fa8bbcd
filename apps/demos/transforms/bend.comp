#version 450
// Each link is a small turn and a step. It knows nothing of where it will end up.

#include "frame.glsl"

layout(std430, binding = 0) writeonly buffer Links {
    Transform links[];
};

// The waves' turns cancel, which leaves one full turn: the curve closes.
float curvature(float at) {
    const vec3 waves = symmetry * vec3(1.0, 2.0, 13.0);
    vec3 sway = vec3(phase(frame.tick, 2300u), phase(frame.tick, 3700u), phase(frame.tick, 1700u));
    vec3 swing = vec3(1.3, 1.9, 1.8) + vec3(0.7, -0.5, 0.2) * sin(sway);
    return 1.0 + dot(swing * waves, cos(tau * fract(waves * (at / tau))));
}

void main() {
    uint link = thread_index();
    if (link >= frame.links) {
        return;
    }
    float stride = 1.0 / float(frame.links);
    // A GPU's sine is too coarse near 0 for a chain this long. This rational form is not.
    float half_turn = 0.5 * tau * stride * curvature(progress(link));
    float tangent = half_turn + half_turn * half_turn * half_turn / 3.0;
    float sine = 2.0 * tangent / (1.0 + tangent * tangent);
    float cosine = 1.0 - tangent * sine;
    links[link] = Transform(vec2(cosine, sine), vec2(-sine, cosine), stride * vec2(cosine, sine));
}
