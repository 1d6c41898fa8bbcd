// The words in which this folder declares things, for C++ and for GLSL alike.
//
// The case `flags` of the enum `Heads` is `Heads::flags` in C++, and `Heads_flags` in GLSL. A
// kernel's constants are a struct in C++, and the push constant block `constants` in GLSL.
#ifndef UPSWEEP_INTERFACE_LANGUAGE_H
#define UPSWEEP_INTERFACE_LANGUAGE_H

#ifdef __cplusplus
#include <array>
#include <cstdint>

namespace upsweep::internal {
/// What a kernel uses a buffer for. Planners give each role a binding when they create the kernel.
enum class Role : std::uint32_t {};
}  // namespace upsweep::internal

#define UPSWEEP_NUMBER(name, value)              \
    namespace upsweep::internal {                \
    inline constexpr std::uint32_t name = value; \
    }
#define UPSWEEP_ROLE(name, number)      \
    namespace upsweep::internal {       \
    inline constexpr Role name{number}; \
    }
#define UPSWEEP_ENUM(Enum)        \
    namespace upsweep::internal { \
    enum class Enum : std::uint32_t {
#define UPSWEEP_CASE(Enum, name, value) name = value,
#define UPSWEEP_END_ENUM \
    }                    \
    ;                    \
    }
#define UPSWEEP_CONSTANTS(Struct) \
    namespace upsweep::internal { \
    struct Struct {               \
        std::array<std::uint8_t, 8> offsets = {};
#define UPSWEEP_FIELD(name) std::uint32_t name = 0;
#define UPSWEEP_CHOICE_FIELD(Enum, name) Enum name = {};
#define UPSWEEP_QUADS_FIELD(name, quads) alignas(16) std::array<std::uint32_t, 4 * quads> name = {};
#define UPSWEEP_END_CONSTANTS UPSWEEP_END_ENUM
#else
#define UPSWEEP_NUMBER(name, value) const uint name = value;
#define UPSWEEP_ROLE(name, number) const uint name = number;
#define UPSWEEP_ENUM(Enum)
#define UPSWEEP_CASE(Enum, name, value) const uint Enum##_##name = value;
#define UPSWEEP_END_ENUM
#define UPSWEEP_CONSTANTS(Struct)                  \
    layout(push_constant, std430) uniform Struct { \
        uvec2 offsets;
#define UPSWEEP_FIELD(name) uint name;
#define UPSWEEP_CHOICE_FIELD(Enum, name) uint name;
#define UPSWEEP_QUADS_FIELD(name, quads) uvec4 name[quads];
#define UPSWEEP_END_CONSTANTS \
    }                         \
    constants;

// A binding starts at an aligned place. This many items further, the role's range starts. Items are
// words, unless the role's elements are narrower.
#define offset_of(role) (constants.offsets[(role) / 4u] >> ((role) % 4u * 8u) & 0xFFu)
#endif

#endif
