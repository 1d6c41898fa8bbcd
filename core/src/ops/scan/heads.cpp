#include "ops/scan/heads.hpp"

#include <algorithm>

namespace upsweep::internal {

void set_periodic_heads(ScanConstants& constants, std::uint64_t period, std::uint64_t first) {
    // Kernels count in 32 bits. No piece is long enough to hold two heads of a longer period.
    constexpr std::uint64_t longest = std::uint64_t{1} << 31;
    const std::uint64_t first_head =
        std::min(constants.misalignment + (period - first % period) % period, longest - 1);
    constants.period = static_cast<std::uint32_t>(std::min(period, longest));
    constants.phase = static_cast<std::uint32_t>(
        (constants.period - first_head % constants.period) % constants.period);
}

std::uint64_t ResetQueue::latest_end() const {
    const std::uint64_t* reset = next_;
    for (std::uint32_t taken = 0; taken < room_ && reset != end_; ++taken) {
        reset = std::upper_bound(reset, end_, *reset);
    }
    return reset != end_ ? *reset : UINT64_MAX;
}

void ResetQueue::take(ScanConstants& constants, std::uint64_t first) {
    for (std::uint32_t taken = 0; taken < room_; ++taken) {
        constants.resets[taken] = no_reset;
        if (next_ != end_ && *next_ < first + constants.count) {
            constants.resets[taken] =
                constants.misalignment + static_cast<std::uint32_t>(*next_ - first);
            next_ = std::upper_bound(next_, end_, *next_);
        }
    }
}

}  // namespace upsweep::internal
