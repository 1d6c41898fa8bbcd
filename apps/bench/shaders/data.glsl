// The benchmark's inputs and the digests of its results, in the common subset of GLSL, C++ and
// CUDA. Each processor makes its own copy of an input, and only a digest leaves the GPU.

#ifndef SHARED
#define SHARED
#endif

const uint pattern_random = 0u;
const uint pattern_small_floats = 1u;
const uint pattern_transforms = 2u;
const uint pattern_heads = 3u;
const uint pattern_odd = 4u;
const uint pattern_indices = 5u;
const uint pattern_garbage = 6u;
const uint pattern_rising = 7u;
const uint pattern_falling = 8u;
const uint pattern_rare_ones = 9u;
const uint pattern_bell = 10u;
const uint pattern_f16_steps = 11u;
const uint pattern_bf16_steps = 12u;
// Plus n, for runs of n keys on average.
const uint pattern_runs = 16u;
// Plus n, for random keys below n.
const uint pattern_below = 0x80000000u;

// Half of `pattern_random` is less than this.
const uint median_word = 0x80000000u;

// A bijection, so no two random keys are equal. The multipliers are MurmurHash3's.
SHARED uint scramble(uint x) {
    x += 0x9E3779B9u;
    x = (x ^ (x >> 16u)) * 0x85EBCA6Bu;
    x = (x ^ (x >> 13u)) * 0xC2B2AE35u;
    return x ^ (x >> 16u);
}

// An odd integer from -7 to 7. Sums of these wander far less than 2^24 from zero, so they are exact
// in any order, and float results are compared with no tolerance.
SHARED uint small_float(uint index) {
    return floatBitsToUint(float(2u * (scramble(index) >> 29u)) - 7.0f);
}

// Quarter turns and mirrors with small steps: they do not commute, and their products are exact.
SHARED uint transform_word(uint index) {
    uint component = index % 6u;
    if (component >= 4u) {
        return small_float(index);
    }
    bool on_diagonal = component == 0u || component == 3u;
    bool turned = scramble(index - component + 1u) >= median_word;
    if (on_diagonal == turned) {
        return 0u;
    }
    return floatBitsToUint((scramble(index) & 1u) == 0u ? 1.0f : -1.0f);
}

// A positive normal float, or an integer, that sets a new maximum every few hundred words.
SHARED uint rising_word(uint index) {
    return 0x20000000u + index + (scramble(index) >> 16u);
}

// Nearly normal, as a model's logits are, with a few ties in a long row.
SHARED uint bell_float(uint index) {
    uint first = scramble(index);
    uint second = scramble(first);
    uint sum = (first >> 10u) + (second >> 10u) + (scramble(second) >> 10u);
    return floatBitsToUint((float(sum) - 6291456.0f) * 0.00000095367431640625f);
}

// Differences of neighbouring random numbers, whose running sum never leaves a half float's range.
SHARED uint step_float(uint index) {
    return floatBitsToUint(float(scramble(index + 1u) >> 28u) - float(scramble(index) >> 28u));
}

// These two round the bits of a whole number in f32 to nearest even.
SHARED uint to_bf16(uint bits) {
    return (bits + 0x7FFFu + ((bits >> 16u) & 1u)) >> 16u;
}

SHARED uint to_f16(uint bits) {
    uint magnitude = bits & 0x7FFFFFFFu;
    if (magnitude == 0u) {
        return 0u;
    }
    uint rounded = ((magnitude + 0xFFFu + ((magnitude >> 13u) & 1u)) >> 13u) - (112u << 10u);
    return ((bits >> 16u) & 0x8000u) | (rounded < 0x7C00u ? rounded : 0x7C00u);
}

SHARED uint run_key(uint mean_length, uint index) {
    return (index + scramble(index / mean_length) % mean_length) / mean_length;
}

SHARED uint input_word(uint pattern, uint index) {
    if (pattern > pattern_below) {
        return scramble(index) % (pattern - pattern_below);
    }
    if (pattern > pattern_runs) {
        return run_key(pattern - pattern_runs, index);
    }
    switch (pattern) {
        case pattern_random:
            return scramble(index);
        case pattern_small_floats:
            return small_float(index);
        case pattern_transforms:
            return transform_word(index);
        case pattern_heads:
            return scramble(~index) % 1024u == 0u ? 1u : 0u;
        case pattern_odd:
            return scramble(index) | 1u;
        case pattern_indices:
            return index;
        case pattern_rising:
            return rising_word(index);
        case pattern_falling:
            return 0x7FFFFFFFu - rising_word(index);
        case pattern_rare_ones:
            return floatBitsToUint(scramble(index) % 32u == 0u ? 1.0f : 0.0f);
        case pattern_bell:
            return bell_float(index);
        case pattern_f16_steps:
            return to_f16(step_float(2u * index)) | (to_f16(step_float(2u * index + 1u)) << 16u);
        case pattern_bf16_steps:
            return to_bf16(step_float(2u * index)) | (to_bf16(step_float(2u * index + 1u)) << 16u);
        default:
            return scramble(~index);
    }
}

// A result's digest is the wrapping sum of these. -0 counts as +0: which one a product of
// transforms gives depends on the grouping.
SHARED uint word_digest(uint index, uint word) {
    return scramble(scramble(index) + (word == 0x80000000u ? 0u : word));
}

// The sum of these is the same for every order of the pairs, plus one for each key below the one
// before it. So the CPU checks a sort without sorting.
SHARED uint sorted_digest(uint previous_key, uint key, uint payload) {
    return scramble(scramble(key) + payload) + (previous_key > key ? 1u : 0u);
}
