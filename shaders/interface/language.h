// The macros with which this folder declares things once, for C++ and for GLSL alike.
//
//                 in C++                       in GLSL
//   an enum       Heads::flags                 Heads_flags
//   parameters    a struct, fixed at `create`  specialization constants, in capitals
//   constants     a struct for each dispatch   the push constant block `constants`
#ifndef UPSWEEP_INTERFACE_LANGUAGE_H
#define UPSWEEP_INTERFACE_LANGUAGE_H

#include "interface/custom.h"

#ifdef __cplusplus
#include <array>
#include <cstdint>

namespace upsweep::internal {
/// A buffer as a kernel declares it. `create` gives each a slot, which several may share.
enum class Binding : std::uint32_t {};
template <std::uint32_t id>
struct ParameterId {};
}  // namespace upsweep::internal

#define UPSWEEP_NUMBER(name, value)              \
    namespace upsweep::internal {                \
    inline constexpr std::uint32_t name = value; \
    }
#define UPSWEEP_BINDING(name, number)      \
    namespace upsweep::internal {          \
    inline constexpr Binding name{number}; \
    }
#define UPSWEEP_END \
    }               \
    ;               \
    }

#define UPSWEEP_ENUM(Enum)        \
    namespace upsweep::internal { \
    enum class Enum : std::uint32_t {
#define UPSWEEP_CASE(Enum, name, value) name = value,

#define UPSWEEP_PARAMETERS(Struct) \
    namespace upsweep::internal {  \
    struct Struct {                \
        using Self = Struct;
#define UPSWEEP_PARAMETER(id, Type, name, usual)                                               \
    Type name = usual;                                                                         \
    friend constexpr Type Self::*member_of(const Self* /*declarer*/, ParameterId<id> /*id*/) { \
        return &Self::name;                                                                    \
    }
#define UPSWEEP_NUMBER_PARAMETER(id, name, NAME, usual) \
    UPSWEEP_PARAMETER(id, std::uint32_t, name, usual)
#define UPSWEEP_SWITCH_PARAMETER(id, name, NAME) UPSWEEP_PARAMETER(id, bool, name, false)
#define UPSWEEP_CHOICE_PARAMETER(id, name, NAME, Enum) UPSWEEP_PARAMETER(id, Enum, name, {})

#define UPSWEEP_CONSTANTS(Struct) \
    namespace upsweep::internal { \
    struct Struct {               \
        std::array<std::uint8_t, 8> offsets = {};
#define UPSWEEP_FIELD(name) std::uint32_t name = 0;
#define UPSWEEP_CHOICE_FIELD(Enum, name) Enum name = {};
#define UPSWEEP_ARRAY_FIELD(name, words) std::array<std::uint32_t, words> name = {};
#define UPSWEEP_QUAD_FIELD(name) alignas(16) UPSWEEP_ARRAY_FIELD(name, 4)
// A value of the operator, if it has no more than `most` words. A dispatch pushes only the words
// that it has, so the fields behind it move up. Those that still end past 128 bytes are left out.
#define UPSWEEP_INITIAL_FIELD(most) UPSWEEP_ARRAY_FIELD(initial, most)
#define UPSWEEP_END_CONSTANTS UPSWEEP_END
// Whether the operator's value has up to this many words. C++ declares the fields for all.
#define UPSWEEP_VALUE_FITS(words) 1
#else
#define UPSWEEP_NUMBER(name, value) const uint name = value;
#define UPSWEEP_BINDING(name, number) const uint name = number;
#define UPSWEEP_END

#define UPSWEEP_ENUM(Enum)
#define UPSWEEP_CASE(Enum, name, value) const uint Enum##_##name = value;

#define UPSWEEP_PARAMETERS(Struct)
#define UPSWEEP_NUMBER_PARAMETER(id, name, NAME, usual) \
    layout(constant_id = id) const uint NAME = usual;
#define UPSWEEP_SWITCH_PARAMETER(id, name, NAME)            \
    layout(constant_id = id) const uint NAME##_NUMBER = 0u; \
    const bool NAME = NAME##_NUMBER != 0u;
#define UPSWEEP_CHOICE_PARAMETER(id, name, NAME, Enum) \
    layout(constant_id = id) const uint NAME = 0u;

// A buffer is bound from an aligned address. This many units further, the caller's range starts. A
// unit is a word, or an element of 8 or 16 bits.
uint offset_of(const uint binding);

#define UPSWEEP_CONSTANTS(Struct)                  \
    layout(push_constant, std430) uniform Struct { \
        uint low_offsets;                          \
        uint high_offsets;
#define UPSWEEP_FIELD(name) uint name;
#define UPSWEEP_CHOICE_FIELD(Enum, name) uint name;
#define UPSWEEP_ARRAY_FIELD(name, words) uint name[words];
#define UPSWEEP_QUAD_FIELD(name) uvec4 name;
#define UPSWEEP_INITIAL_FIELD(most) uint initial[WORDS < most ? WORDS : most];
#define UPSWEEP_END_CONSTANTS                                                         \
    UPSWEEP_CUSTOM_FIELD                                                              \
    }                                                                                 \
    constants;                                                                        \
    UPSWEEP_CUSTOM_ACCESS                                                             \
    uint offset_of(const uint binding) {                                              \
        uint offsets = binding < 4u ? constants.low_offsets : constants.high_offsets; \
        return offsets >> (binding % 4u * 8u) & 0xFFu;                                \
    }
#define UPSWEEP_VALUE_FITS(words) (WORDS <= words)

// For expressions of parameters, which cannot call a function. glslang 12 emits invalid SPIR-V for
// `&&` and `||` between compound ones.
#define BOTH(one, other) ((one) ? (other) : false)
#define EITHER(one, other) ((one) ? true : (other))
#define DIVIDE_UP(dividend, divisor) (((dividend) + (divisor)-1u) / (divisor))

uint divide_up(const uint dividend, const uint divisor) {
    return DIVIDE_UP(dividend, divisor);
}
#endif

#endif
