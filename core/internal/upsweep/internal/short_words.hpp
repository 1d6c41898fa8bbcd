#pragma once

#include <cstdint>

#include "upsweep/span.hpp"

namespace upsweep::internal {

/// The built-in SPIR-V is embedded at two fifths of its size, in a code that CMake can write. A
/// word's first byte is below 64 if it is the word itself, and below 128 if it numbers one of the
/// `frequent` words. 255 has four bytes follow, and any other is 128 plus the higher of two.
inline void expand_words(Span<std::uint8_t> bytes, Span<std::uint32_t> frequent,
                         std::uint32_t* words) {
    for (const std::uint8_t* next = bytes.begin(); next != bytes.end(); ++words) {
        const std::uint32_t first = *next++;
        if (first < 128) {
            *words = first < 64 ? first : frequent[first - 64];
            continue;
        }
        *words = first - 128;
        for (const std::uint8_t* end = next + (first == 255 ? 4 : 1); next != end; ++next) {
            *words = *words << 8 | *next;
        }
    }
}

}  // namespace upsweep::internal
