#pragma once

#include <cstddef>
#include <cstdint>

#include "upsweep/span.hpp"

namespace upsweep::internal {

/// The built-in SPIR-V is embedded at a third of its size, in a code that CMake can write. A page
/// of words starts with two bytes, which are a sixteenth of its base. A word's first byte is below
/// 64 if it is the word itself, below 128 if it numbers one of the `frequent` words, and below 192
/// if it counts from the base. 255 has four bytes follow, and any other is 192 plus the higher of
/// two.
inline void expand_words(Span<std::uint8_t> bytes, Span<std::uint32_t> frequent,
                         std::size_t page_words, std::uint32_t* words) {
    const std::uint8_t* next = bytes.begin();
    const auto followed_by = [&next](std::uint32_t number, int more_bytes) {
        for (; more_bytes != 0; --more_bytes) {
            number = number << 8 | *next++;
        }
        return number;
    };
    std::uint32_t base = 0;
    for (std::size_t i = 0; next != bytes.end(); ++i) {
        if (i % page_words == 0) {
            base = 16 * followed_by(0, 2);
        }
        const std::uint32_t first = *next++;
        if (first < 128) {
            words[i] = first < 64 ? first : frequent[first - 64];
        } else if (first < 192) {
            words[i] = base + first - 128;
        } else {
            words[i] = followed_by(first - 192, first == 255 ? 4 : 1);
        }
    }
}

}  // namespace upsweep::internal
