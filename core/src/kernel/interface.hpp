#pragma once

#include <cstdint>

#include "interface/buffers.h"
#include "interface/choices.h"

/// What shaders/interface declares for all kernels.
namespace upsweep::internal {

inline constexpr std::uint32_t word_bytes = 4;
inline constexpr std::uint32_t quad_words = 4;
inline constexpr std::uint32_t cache_line_words = 32;
inline constexpr std::uint32_t byte_bits = 8;

struct Parameters {
#define UPSWEEP_NUMBER_PARAMETER(id, name, NAME, usual) std::uint32_t name = usual;
#define UPSWEEP_SWITCH_PARAMETER(id, name, NAME) bool name = false;
#define UPSWEEP_CHOICE_PARAMETER(id, name, NAME, Enum) Enum name = {};
#include "interface/parameter_list.h"

    [[nodiscard]] constexpr std::uint32_t tile() const {
        return threads * runs * run_length;
    }
    [[nodiscard]] constexpr bool keeps_order() const {
        return reproducible || monotone;
    }
    [[nodiscard]] constexpr bool subgroups() const {
        return lanes > 1;
    }
};

template <typename T>
constexpr T divide_up(T dividend, T divisor) {
    return dividend / divisor + (dividend % divisor != 0 ? 1 : 0);
}

template <typename T>
constexpr T round_up(T value, T multiple) {
    return divide_up(value, multiple) * multiple;
}

constexpr std::uint64_t bytes_of_words(std::uint64_t words) {
    return words * word_bytes;
}

}  // namespace upsweep::internal
