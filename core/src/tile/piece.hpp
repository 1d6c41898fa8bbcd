#pragma once

#include "kernel/bindings.hpp"
#include "kernel/ranges.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal {

/// As much of a call as one path takes at once.
struct Piece {
    /// The scratch is all that the caller gave. Other ranges are cut to the bytes in use.
    Buffers buffers;
    /// Its place among the pieces that hand each other a carry.
    std::uint64_t number = 0;
    /// The initial value, or the total, is such a carry, and lies in the scratch already.
    bool takes_carry = false;
    bool leaves_carry = false;
    /// Its end, among the elements as its kernels count them: from the call's start if there is a
    /// GPU count, which is clamped to this, and else from its own.
    std::uint32_t counted_through = 0;

    /// One of the two places for carries. A piece reads the one of its own number.
    [[nodiscard]] Range carry(std::uint64_t for_number, std::uint64_t words) const {
        return staged_words(buffers[scratch_binding],
                            for_number % 2 == 0 ? staged_even_carry : staged_odd_carry, words);
    }

    /// Where the kernel finds the initial value. A CPU value is copied to `words`.
    InitialFrom initial_from(const Initial& initial, std::uint32_t* words) const;
};

}  // namespace upsweep::internal
