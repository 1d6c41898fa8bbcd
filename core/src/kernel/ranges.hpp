#pragma once

#include <algorithm>
#include <cstdint>

#include "kernel/interface.hpp"
#include "upsweep/device.hpp"

namespace upsweep::internal {

constexpr bool is_given(const Range& range) {
    return range.buffer != 0;
}

constexpr bool start_together(const Range& one, const Range& other) {
    return one.buffer == other.buffer && one.offset == other.offset;
}

/// `bytes` bytes of `range`, from its byte `start` on. Null if that is empty.
constexpr Range part_of(const Range& range, std::uint64_t start, std::uint64_t bytes) {
    return is_given(range) && bytes != 0 ? Range{range.buffer, range.offset + start, bytes}
                                         : Range{};
}

/// Scratch starts on a cache line, which keeps each tile status within its cache sectors.
inline constexpr std::uint64_t scratch_alignment = bytes_of_words(cache_line_words);

/// What the caller must give for kernels to have this many words.
constexpr std::uint64_t scratch_bytes_for(std::uint64_t words) {
    return scratch_alignment - word_bytes + bytes_of_words(staging_words + words);
}

/// Words of the staging area, with which the caller's scratch starts.
constexpr Range staged_words(const Range& scratch, std::uint64_t first, std::uint64_t words) {
    const std::uint64_t start = round_up(scratch.offset, scratch_alignment) - scratch.offset;
    return part_of(scratch, start + bytes_of_words(first), bytes_of_words(words));
}

/// Words of the kernels' scratch, which follows that.
constexpr Range scratch_words(const Range& scratch, std::uint64_t first, std::uint64_t words) {
    return staged_words(scratch, staging_words + first, words);
}

/// Bindings start at multiples of this, so that quad views line up with the caller's buffer.
inline std::uint32_t binding_alignment(const Capabilities& limits) {
    return std::max(limits.offset_alignment, quad_words * word_bytes);
}

/// The elements that fit a binding at any offset.
inline std::uint32_t elements_in_binding(const Capabilities& limits, std::uint64_t element_bytes) {
    // Some drivers address a binding's bytes with 32 bits, and kernels its units with 30.
    const std::uint64_t bytes = std::min<std::uint64_t>(
        limits.max_binding_bytes,
        UINT32_MAX / word_bytes * std::min<std::uint64_t>(element_bytes, word_bytes));
    return static_cast<std::uint32_t>((bytes - binding_alignment(limits)) / element_bytes);
}

inline std::uint32_t binding_capacity(const Capabilities& limits, std::uint32_t element_words) {
    return elements_in_binding(limits, bytes_of_words(element_words));
}

}  // namespace upsweep::internal
