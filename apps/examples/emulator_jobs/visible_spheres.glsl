// Keeps the spheres that reach into a frustum.

// [functions]
layout(std430, binding = 0) readonly buffer Spheres {
    vec4 spheres[];  // The centre, and the radius.
};
layout(std430, binding = 1) readonly buffer Frustum {
    vec4 planes[6];  // Their normals point inwards.
};

bool keep(uint index) {
    vec4 sphere = spheres[index];
    float nearest = sphere.w;
    for (int i = 0; i < 6; ++i) {
        nearest = min(nearest, dot(planes[i].xyz, sphere.xyz) + planes[i].w);
    }
    return nearest >= -sphere.w;
}
// [/functions]
