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

SHARED uint input_word(uint pattern, uint index) {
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
