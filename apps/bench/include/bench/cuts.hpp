#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

namespace upsweep::bench {

/// How a row's elements fall into segments. The CUB peer includes this too.
struct Cuts {
    enum class Spread {
        /// All have the length, but for the last.
        even,
        /// From empty up to the length, each octave as likely as another.
        mixed,
        /// One in the middle holds half of the elements. The others have the length on average.
        skewed,
        /// A few hold all elements. Empty ones follow, until there are as many as `even` has.
        padded,
    };

    Spread spread = Spread::even;
    /// With 0 there is one segment.
    std::uint32_t length = 0;

    /// As `Segments` has them. They cover all elements.
    [[nodiscard]] std::vector<std::uint32_t> offsets(std::uint64_t count) const {
        std::mt19937 random;
        std::vector<std::uint32_t> result = {0};
        for (std::uint64_t end = 0; end < count;) {
            const bool huge = spread == Spread::skewed && end >= count / 4 && end < count / 2;
            end = std::min(count, end + (huge ? count / 2 : next_length(random, count)));
            result.push_back(static_cast<std::uint32_t>(end));
        }
        if (spread == Spread::padded && length != 0) {
            const std::uint64_t segments = (count + length - 1) / length;
            result.resize(std::max<std::size_t>(result.size(), segments + 1), result.back());
        }
        return result;
    }

private:
    static constexpr std::uint64_t filled_segments = 16;

    [[nodiscard]] std::uint64_t next_length(std::mt19937& random, std::uint64_t count) const {
        if (spread == Spread::even || length == 0) {
            return length == 0 ? count : length;
        }
        if (spread == Spread::padded) {
            return (count + filled_segments - 1) / filled_segments;
        }
        if (spread == Spread::skewed) {
            return random() % (2 * std::uint64_t{length} + 1);
        }
        std::uint32_t octaves = 1;
        while (length >> octaves != 0) {
            ++octaves;
        }
        const std::uint64_t most = length >> random() % octaves;
        return random() % (most + 1);
    }
};

}  // namespace upsweep::bench
