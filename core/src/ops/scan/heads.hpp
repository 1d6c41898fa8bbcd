#pragma once

#include "interface/scan.h"
#include "upsweep/span.hpp"

/// Tells each piece of a scan where its segments start, unless flags do.
namespace upsweep::internal {

/// `first` is the piece's first index in the call. The constants have their misalignment.
void set_periodic_heads(ScanConstants& constants, std::uint64_t period, std::uint64_t first);

/// Hands a sorted list of resets to one piece after another.
class ResetQueue {
public:
    /// The constants hold an initial value of `value_words` words before the resets.
    ResetQueue(Span<std::uint64_t> resets, std::uint32_t value_words)
        : next_(resets.begin()), end_(resets.end()), room_(reset_room - value_words) {}

    [[nodiscard]] bool is_next(std::uint64_t index) const {
        return next_ != end_ && *next_ == index;
    }

    /// The next piece ends by the first reset that its constants have no room for, if there is one.
    [[nodiscard]] std::uint64_t latest_end() const;
    /// Moves a piece's resets into the constants, which have their count and their misalignment.
    void take(ScanConstants& constants, std::uint64_t first);

private:
    const std::uint64_t* next_;
    const std::uint64_t* end_;
    std::uint32_t room_;
};

}  // namespace upsweep::internal
