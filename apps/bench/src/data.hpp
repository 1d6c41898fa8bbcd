#pragma once

#include <cstdint>
#include <cstring>

#ifdef __CUDACC__
#define SHARED __host__ __device__ inline
#else
#define SHARED inline
#endif

namespace upsweep::bench::data {

using uint = std::uint32_t;

SHARED uint floatBitsToUint(float value) {
    uint bits = 0;
    std::memcpy(&bits, &value, sizeof(bits));
    return bits;
}

#include "../shaders/data.glsl"

/// An element of `Op::affine2d`.
struct alignas(8) Transform {
    float a, b, c, d, x, y;
};

SHARED Transform compose(const Transform& outer, const Transform& inner) {
    return {outer.a * inner.a + outer.c * inner.b,
            outer.b * inner.a + outer.d * inner.b,
            outer.a * inner.c + outer.c * inner.d,
            outer.b * inner.c + outer.d * inner.d,
            outer.a * inner.x + outer.c * inner.y + outer.x,
            outer.b * inner.x + outer.d * inner.y + outer.y};
}

}  // namespace upsweep::bench::data

#undef SHARED
