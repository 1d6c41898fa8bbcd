#pragma once

#include <cstdint>

#include "verify/data.hpp"

namespace upsweep::verify {

/// In two's complement, at 64 bits.
std::uint64_t integer_of(const Format& format, std::uint64_t scalar);
double value_of(const Format& format, std::uint64_t scalar);
/// Rounds to nearest even. Every NaN becomes the quiet one.
std::uint64_t float_from(const Format& format, double value);

/// What becomes of an integer that its new type cannot hold.
enum class Overflow { wraps, saturates };

/// Floats become only floats.
Words converted(Words scalars, Type from, Type to, Overflow overflow = Overflow::wraps);

}  // namespace upsweep::verify
