#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "verify/format.hpp"

/// The CPU reference, and what it takes to hold a GPU against it.
namespace upsweep::verify {

/// Elements of any type, end to end. See `Storage` for the narrow ones.
using Words = std::vector<std::uint32_t>;
using WordSpan = std::span<const std::uint32_t>;

template <typename T>
Words to_words(const std::vector<T>& elements) {
    Words words(elements.size() * sizeof(T) / 4);
    if (!words.empty()) {
        std::memcpy(words.data(), elements.data(), words.size() * 4);
    }
    return words;
}

template <typename T>
std::vector<T> from_words(WordSpan words) {
    std::vector<T> elements(words.size_bytes() / sizeof(T));
    if (!elements.empty()) {
        std::memcpy(elements.data(), words.data(), elements.size() * sizeof(T));
    }
    return elements;
}

inline std::uint64_t scalar_at(const Format& format, WordSpan scalars, std::size_t index) {
    return format.bits == 64 ? scalars[2 * index] | std::uint64_t{scalars[2 * index + 1]} << 32
                             : scalars[index];
}

/// Drops the bits that the format lacks.
inline void put_scalar(const Format& format, Words& scalars, std::size_t index,
                       std::uint64_t scalar) {
    scalars[index * format.scalar_words()] = static_cast<std::uint32_t>(scalar & format.mask());
    if (format.bits == 64) {
        scalars[2 * index + 1] = static_cast<std::uint32_t>(scalar >> 32);
    }
}

/// Calls `make(index)` for each scalar, in order.
template <typename Make>
Words make_scalars(const Format& format, std::size_t count, const Make& make) {
    Words scalars(count * format.scalar_words());
    for (std::size_t index = 0; index < count; ++index) {
        put_scalar(format, scalars, index, make(index));
    }
    return scalars;
}

/// The elements at these indices. Each has `words` words.
Words gathered(WordSpan elements, WordSpan indices, std::size_t words);

/// SplitMix64. Unlike the standard distributions, a seed gives the same numbers on every platform.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    std::uint64_t next() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31);
    }
    std::uint32_t word() { return static_cast<std::uint32_t>(next() >> 32); }
    std::uint64_t below(std::uint64_t limit) { return next() % limit; }
    int sign() { return (word() & 1) != 0 ? -1 : 1; }

private:
    std::uint64_t state_;
};

Words random_words(Random& random, std::size_t count, std::uint32_t unit_bytes = 4);

/// About one in `spacing` is set, to all manner of non-zero values. None is if `spacing` is 0.
Words random_flags(Random& random, std::size_t count, std::uint32_t spacing,
                   std::uint32_t unit_bytes = 4);

/// Of either sign, and of any payload.
std::uint64_t random_nan(Random& random, const Format& format);

/// A key that equals this one. For a float zero or a NaN, its bits may differ.
std::uint64_t random_equal(Random& random, const Format& format, std::uint64_t key);

/// Keys of the whole range, among them the extremes, both zeros, denormals, infinities and NaNs.
/// Unless `distinct` is 0, that many of them are unequal at most.
Words random_keys(Random& random, Type type, std::size_t count, std::uint32_t distinct = 0);

/// f32 of both signs and many magnitudes, whose sum depends on the order of its additions.
Words random_floats(Random& random, std::size_t count);

/// The offsets of segments from `first` to `end`. Some are empty, and about `long_ones` have any
/// length at all.
Words random_segments(Random& random, std::uint32_t first, std::uint32_t end,
                      std::uint32_t usual_length, std::uint32_t long_ones);

}  // namespace upsweep::verify
