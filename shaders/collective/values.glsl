// Moves an operator's values between threads, word by word.
#ifndef UPSWEEP_COLLECTIVE_VALUES_GLSL
#define UPSWEEP_COLLECTIVE_VALUES_GLSL

#include "faults.glsl"
#include "operators/element.glsl"
#include "quirks.glsl"

// Declares a shared array with `put_name` and `get_name`. Its words lie in planes: no padding, and
// no bank conflicts at any width.
#define SHARED_VALUES(name, size)                                   \
    shared uint name##_planes[(size)*WORDS];                        \
    void put_##name(const uint index, const Value value) {          \
        uint words[WORDS];                                          \
        pack(value, words);                                         \
        FOR_EACH_WORD(name##_planes[i * (size) + index] = words[i]) \
    }                                                               \
    Value get_##name(const uint index) {                            \
        uint words[WORDS];                                          \
        FOR_EACH_WORD(words[i] = name##_planes[i * (size) + index]) \
        return unpack(words);                                       \
    }

#if SUBGROUPS
// NVIDIA's Vulkan compiler leaves nested loops around subgroup operations rolled, whatever the
// hint, and then spills the tile. So the loop over words is written out. Its GL compiler rejects
// shuffling an array's elements in place.
#define MOVE_WORD(move, i) \
    if ((i) < WORDS)       \
    moved[(i) % WORDS] = move(words[(i) % WORDS], lane)
#define MOVE_QUAD(move, i)  \
    MOVE_WORD(move, i);     \
    MOVE_WORD(move, i + 1); \
    MOVE_WORD(move, i + 2); \
    MOVE_WORD(move, i + 3)
#if WORDS == 1
#define MOVE_WORDS(move) moved[0] = move(words[0], lane)
#elif WORDS <= 4
#define MOVE_WORDS(move) MOVE_QUAD(move, 0)
#else
#define MOVE_WORDS(move) \
    MOVE_QUAD(move, 0);  \
    MOVE_QUAD(move, 4);  \
    MOVE_QUAD(move, 8);  \
    MOVE_QUAD(move, 12)
#endif

#define DEFINE_MOVE(name, move)                      \
    Value name(const Value value, const uint lane) { \
        uint words[WORDS];                           \
        uint moved[WORDS];                           \
        pack(value, words);                          \
        MOVE_WORDS(move);                            \
        return unpack(moved);                        \
    }

DEFINE_MOVE(shuffle_value, subgroupShuffle)
DEFINE_MOVE(shuffle_value_up, SHUFFLE_UP)
#endif

#endif
