#include "verify/convert.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace upsweep::verify {
namespace {

/// The exponent of the least denormal.
int least_exponent(const Format& format) {
    const auto bias = static_cast<int>(format.infinity() >> format.fraction_bits) / 2;
    return 1 - bias - static_cast<int>(format.fraction_bits);
}

// The benchmark converts billions of halves, for which `std::ldexp` and `std::ilogb` are too slow.
constexpr int double_bias = 1023;
constexpr int double_fraction_bits = 52;

/// It must be a normal double.
double power_of_two(int exponent) {
    return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + double_bias)
                                 << double_fraction_bits);
}

int exponent_of(double magnitude) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(magnitude) >> double_fraction_bits) -
           double_bias;
}

inline std::uint64_t half_magnitude_from(const Format& format, double magnitude) {
    if (std::isinf(magnitude)) {
        return format.infinity();
    }
    const int least = least_exponent(format);
    const int unit =
        std::max(exponent_of(magnitude) - static_cast<int>(format.fraction_bits), least);
    const auto units = static_cast<std::uint64_t>(std::llrint(magnitude * power_of_two(-unit)));
    // The leading one of a normal number carries into the exponent.
    const std::uint64_t steps = unit - least;
    return std::min((steps << format.fraction_bits) + units, format.infinity());
}

inline double half_magnitude_of(const Format& format, std::uint64_t magnitude) {
    if (magnitude >= format.infinity()) {
        return magnitude == format.infinity() ? std::numeric_limits<double>::infinity()
                                              : std::numeric_limits<double>::quiet_NaN();
    }
    const std::uint64_t steps = std::max<std::uint64_t>(magnitude >> format.fraction_bits, 1) - 1;
    return static_cast<double>(magnitude - (steps << format.fraction_bits)) *
           power_of_two(least_exponent(format) + static_cast<int>(steps));
}

std::uint64_t saturated(const Format& format, std::uint64_t integer) {
    const auto least = static_cast<std::int64_t>(0 - format.rank_of(0));
    const std::int64_t greatest = least + static_cast<std::int64_t>(format.mask());
    return std::clamp(static_cast<std::int64_t>(integer), least, greatest);
}

}  // namespace

std::uint64_t integer_of(const Format& format, std::uint64_t scalar) {
    return format.rank_of(scalar) - format.rank_of(0);
}

double value_of(const Format& format, std::uint64_t scalar) {
    if (format.is_narrow()) {
        const double magnitude = half_magnitude_of(format, scalar & ~format.sign());
        return std::copysign(magnitude, std::bit_cast<double>(scalar << (64 - format.bits)));
    }
    return format.bits == 64 ? std::bit_cast<double>(scalar)
                             : std::bit_cast<float>(static_cast<std::uint32_t>(scalar));
}

std::uint64_t float_from(const Format& format, double value) {
    if (std::isnan(value)) {
        return format.quiet_nan();
    }
    if (format.is_narrow()) {
        return half_magnitude_from(format, std::abs(value)) |
               (std::signbit(value) ? format.sign() : 0);
    }
    return format.bits == 64 ? std::bit_cast<std::uint64_t>(value)
                             : std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

Words converted(Words scalars, Type from, Type to, Overflow overflow) {
    if (from == to) {
        return scalars;
    }
    const Format& source = format_of(from);
    const Format& target = format_of(to);
    const bool saturates = overflow == Overflow::saturates && target.is_narrow();
    return make_scalars(target, scalars.size() / source.scalar_words(), [&](std::size_t index) {
        const std::uint64_t scalar = scalar_at(source, scalars, index);
        if (source.is_float()) {
            return float_from(target, value_of(source, scalar));
        }
        const std::uint64_t integer = integer_of(source, scalar);
        if (target.is_float()) {
            return float_from(target, static_cast<double>(static_cast<std::int64_t>(integer)));
        }
        return saturates ? saturated(target, integer) : integer;
    });
}

}  // namespace upsweep::verify
