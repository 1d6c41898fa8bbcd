#version 450

// One triangle over the whole screen. The scissor cuts it, and the viewport gives it its depth.
void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(4.0 * corner - 1.0, 0.0, 1.0);
}
