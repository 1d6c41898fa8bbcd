#version 450
// Moves each particle, and makes its sprite.

#include "frame.glsl"

layout(std430, binding = 0) buffer Positions {
    vec4 positions[];
};
layout(std430, binding = 1) writeonly buffer Sprites {
    Sprite sprites[];
};

// Particles leave a vent together, as a puff. Each puff is born again once in a cycle.
const uint puffs = 192u;
const uint cycle = 448u;
const float step_seconds = 1.0 / 60.0;
const vec3 sun = vec3(-0.58, 0.76, 0.29);

struct Particle {
    uint plume;
    uint age;
    // From the middle of its puff, inside the unit ball.
    vec3 offset;
    // The same for its whole puff, from -1 to 1.
    vec3 drift;
};

// Three numbers from 0 to 1, hashed in the manner of PCG3D.
vec3 random(uvec3 seed) {
    uvec3 v = seed * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; ++pass) {
        v.x += v.y * v.z;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v ^= v >> 16u;
    }
    return vec3(v >> 8u) / 16777216.0;
}

Particle particle_of(uint index) {
    uint puff = index % puffs;
    uint straggle = index / puffs % 8u;
    uint clock = frame.tick + puff * cycle / puffs + straggle;
    vec3 dice = random(uvec3(index, 1u, 2u));
    float height = 2.0 * dice.y - 1.0;
    vec2 around = sqrt(1.0 - height * height) * vec2(cos(tau * dice.x), sin(tau * dice.x));
    vec3 offset = vec3(around.x, height, around.y) * pow(dice.z + 0.001, 0.2);
    return Particle(puff % plumes, clock % cycle, offset,
                    2.0 * random(uvec3(puff, clock / cycle, 3u)) - 1.0);
}

// No component depends on its own coordinate, so the flow neither piles smoke up nor thins it.
vec3 eddies(vec3 p) {
    return sin(p.yzx) + cos(p.zxy);
}

vec3 velocity(Particle particle, vec3 p, uint age) {
    float maturity = float(age) / float(cycle);
    float gust = phase(frame.tick + cycle - particle.age + age, 900u);
    vec3 rise = vec3(0.0, 0.62 - 0.48 * maturity, 0.0);
    vec3 twist = vec3(-p.z, 0.0, p.x) * (0.5 + 1.1 * maturity);
    vec3 gather = vec3(p.x, 0.0, p.z) * (1.5 * maturity * maturity - 0.40);
    vec3 swell = (0.17 * particle.offset + 0.13 * particle.drift) * exp(-2.2 * maturity);
    vec3 turbulence = 0.11 * eddies(3.1 * p + gust) + 0.10 * eddies(8.3 * p.zxy - gust);
    return rise + twist + gather + swell + (0.3 + 0.5 * maturity) * turbulence;
}

vec3 advance(Particle particle, vec3 p) {
    uint age = particle.age - min(frame.elapsed, particle.age);
    if (age == 0u) {
        p = vent_position(particle.plume) + 0.035 * particle.offset;
    }
    for (; age < particle.age; ++age) {
        p += step_seconds * velocity(particle, p, age);
    }
    return p;
}

// A puff is lit as a ball. Only the right order hides its far side.
vec3 light_of(Particle particle, float maturity, mat3 axes) {
    vec3 sunward = sun.x * axes[0] - sun.y * axes[1] - sun.z * axes[2];
    float sunlit = smoothstep(-0.35, 1.0, dot(particle.offset, sunward));
    vec3 colour = plume_colour(particle.plume);
    vec3 faded = mix(colour, vec3(0.6), 0.2 * maturity * maturity);
    vec3 ember = (colour + 0.1) * 3.0 * exp(-22.0 * maturity);
    return faded * (vec3(0.020, 0.024, 0.045) + 2.4 * sunlit * sunlit) + ember;
}

void main() {
    uint index = thread_index();
    if (index >= frame.count) {
        return;
    }
    Particle particle = particle_of(index);
    vec3 position = advance(particle, positions[index].xyz);
    positions[index].xyz = position;

    mat3 axes = camera_axes();
    vec3 seen = (position - camera_position(axes)) * axes;
    float depth = max(seen.z, 0.5);
    float maturity = float(particle.age) / float(cycle);
    vec2 half_size = 0.5 * vec2(frame.size);
    vec2 centre = half_size + seen.xy * (focal_length * float(frame.size.y) / depth);
    float radius = frame.max_radius * min((1.6 + 6.0 * maturity) / depth, 1.0);
    float remaining = 1.0 - smoothstep(0.3, 0.92 + 0.08 * particle.drift.x, maturity);
    // With the radius that the host chose, this keeps the smoke as thick at every count.
    float opacity = min(5.5 * pow(float(frame.count), -0.3), 1.0) * remaining * remaining;

    uint nearness = uint(65535.0 * max(1.0 - depth / 12.0, 0.0));
    vec3 light = light_of(particle, maturity, axes);
    sprites[index] = Sprite(centre, nearness << 16u | max(uint(128.0 * radius), 1u),
                            packUnorm4x8(vec4(sqrt(0.25 * light), seen.z > 0.5 ? opacity : 0.0)));
}
