// Keeps the spheres that reach into a symmetric frustum. culling_rows.cpp has the same test.

layout(std430, binding = 0) readonly buffer Spheres {
    vec4 spheres[];
};

layout(push_constant) uniform Frustum {
    // The normals of its right and its top plane, as (x, z, y, z).
    vec4 sides;
    float near;
    float far;
};

bool keep(uint index) {
    vec4 sphere = spheres[index];
    float radius = abs(sphere.w);
    return sphere.z * sides.y - abs(sphere.x) * sides.x > -radius &&
           sphere.z * sides.w - abs(sphere.y) * sides.z > -radius && sphere.z + radius > near &&
           sphere.z - radius < far;
}
