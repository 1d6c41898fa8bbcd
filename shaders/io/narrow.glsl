// Buffers are addressed in units: words, or elements of 8 or 16 bits that lie packed in words.
#ifndef UPSWEEP_IO_NARROW_GLSL
#define UPSWEEP_IO_NARROW_GLSL

uint unit_mask(const uint bits) {
    return ~0u >> (32u - bits);
}

// These index arrays in registers too, where an index must be a constant expression.
#define WORD_OF_UNIT(unit, bits) ((unit) / (32u / (bits)))
#define SHIFT_OF_UNIT(unit, bits) ((unit) % (32u / (bits)) * (bits))

// The unit lies in the low bits, below some of its neighbours.
#define LOAD_UNIT_UNMASKED(words, unit, bits) \
    (words[WORD_OF_UNIT(unit, bits)] >> SHIFT_OF_UNIT(unit, bits))
#define LOAD_UNIT(words, unit, bits) (LOAD_UNIT_UNMASKED(words, unit, bits) & unit_mask(bits))

#endif
