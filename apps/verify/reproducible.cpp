#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "verify/reference.hpp"

namespace upsweep::verify {
namespace {

/// Toward zero to a multiple of 2^-126, and -0 to +0. From 2^-103 up, every float is one.
float truncated(float value) {
    if (std::abs(value) < 0x1p-103F) {
        return std::trunc(value * 0x1p126F) * 0x1p-126F + 0.0F;
    }
    return value;
}

std::uint32_t canonical(float value) {
    return std::isnan(value) ? 0x7FC00000 : std::bit_cast<std::uint32_t>(value);
}

}  // namespace

// [reproducible]
Scanned reproducible_sum(WordSpan input, float initial, Kind kind) {
    // The lengths of a vector, a strip, a group and a block.
    constexpr std::array<std::size_t, 4> lengths = {4, 64, 1024, 8192};
    // The earlier elements of this vector, vectors of this strip, strips, groups and blocks.
    std::array<float, 5> sums = {0, 0, 0, 0, truncated(initial)};
    const auto prefix = [&] { return (sums[4] + ((sums[3] + sums[2]) + sums[1])) + sums[0]; };

    Words output(input.size());
    for (std::size_t i = 0; i < input.size(); ++i) {
        const float before = prefix();
        sums[0] += truncated(std::bit_cast<float>(input[i]));
        for (std::size_t level = 0; level < 4 && (i + 1) % lengths[level] == 0; ++level) {
            sums[level + 1] += std::exchange(sums[level], 0.0F);
        }
        output[i] = canonical(kind == Kind::exclusive ? before : prefix());
    }
    const float total = sums[4] + (sums[3] + (sums[2] + (sums[1] + sums[0])));
    return {std::move(output), {canonical(total)}};
}
// [/reproducible]

}  // namespace upsweep::verify
