#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace upsweep::cli {

/// A float of 16 bits, laid out as in IEEE 754.
template <int fraction_bits>
struct ShortFloat {
    static constexpr int least_exponent = 2 - (1 << (14 - fraction_bits));
    static constexpr int one_place = 1 << fraction_bits;
    static constexpr int sign = 0x8000;
    static constexpr int infinity = sign - one_place;

    /// Rounds to nearest even.
    static ShortFloat nearest(double value) {
        int magnitude = std::isnan(value) ? infinity + one_place / 2 : infinity;
        if (std::isfinite(value)) {
            const int exponent = std::max(std::ilogb(value), least_exponent);
            const double places =
                std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent));
            magnitude = std::min((exponent - least_exponent) * one_place + static_cast<int>(places),
                                 infinity);
        }
        return {static_cast<std::uint16_t>(std::signbit(value) ? sign + magnitude : magnitude)};
    }

    [[nodiscard]] double value() const {
        const int magnitude = bits % sign;
        const int above_least = std::max(magnitude / one_place - 1, 0);
        double size = std::ldexp(magnitude - above_least * one_place,
                                 least_exponent + above_least - fraction_bits);
        if (magnitude >= infinity) {
            using Limits = std::numeric_limits<double>;
            size = magnitude == infinity ? Limits::infinity() : Limits::quiet_NaN();
        }
        return std::copysign(size, bits >= sign ? -1.0 : 1.0);
    }

    std::uint16_t bits;
};

using F16 = ShortFloat<10>;
using Bf16 = ShortFloat<7>;

}  // namespace upsweep::cli
