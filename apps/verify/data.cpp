#include "verify/data.hpp"

#include <algorithm>
#include <array>

namespace upsweep::verify {
namespace {

std::uint64_t random_key(Random& random, const Format& format, std::uint64_t previous) {
    const std::uint64_t infinity = format.infinity();
    const std::array<std::uint64_t, 7> edges = {
        0, 1, infinity - 1, infinity, infinity + 1, format.quiet_nan(), format.sign() - 1};
    const std::uint64_t bits = random.next();
    const std::uint64_t kind = random.below(16);
    if (kind == 0) {
        return edges.at(random.below(edges.size())) | (bits & format.sign());
    }
    if (kind == 3 && format.is_float()) {
        return random.sign() > 0 ? random_nan(random, format) : bits & format.sign();
    }
    // Some differ from the key before only in their low half.
    const std::uint64_t kept = kind < 3 ? ~(format.mask() >> format.bits / 2) : 0;
    return (previous & kept) | (bits & ~kept);
}

}  // namespace

Words gathered(WordSpan elements, WordSpan indices, std::size_t words) {
    Words chosen(indices.size() * words);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        for (std::size_t word = 0; word < words; ++word) {
            chosen[i * words + word] = elements[indices[i] * words + word];
        }
    }
    return chosen;
}

Words random_words(Random& random, std::size_t count, std::uint32_t unit_bytes) {
    Words words(count);
    std::ranges::generate(words, [&] { return random.word() >> (32 - 8 * unit_bytes); });
    return words;
}

Words random_flags(Random& random, std::size_t count, std::uint32_t spacing,
                   std::uint32_t unit_bytes) {
    const std::uint32_t width = 8 * unit_bytes;
    Words flags(count);
    for (std::uint32_t& flag : flags) {
        const std::uint32_t bits = random.word();
        if (spacing != 0 && random.word() % spacing == 0) {
            flag = (bits | 1) << (bits >> 27) % width & ~0U >> (32 - width);
        }
    }
    return flags;
}

std::uint64_t random_nan(Random& random, const Format& format) {
    const std::uint64_t fraction = std::uint64_t{1} << random.below(format.fraction_bits);
    return (random.sign() > 0 ? random.next() : random.next() & format.sign()) | format.infinity() |
           fraction;
}

std::uint64_t random_equal(Random& random, const Format& format, std::uint64_t key) {
    if (format.is_nan(key)) {
        return random_nan(random, format) & format.mask();
    }
    return format.is_float() && (key & ~format.sign()) == 0 ? random.next() & format.sign() : key;
}

Words random_keys(Random& random, Type type, std::size_t count, std::uint32_t distinct) {
    const Format& format = format_of(type);
    std::uint64_t key = 0;
    Words pool = make_scalars(format, distinct != 0 ? distinct : count, [&](std::size_t /*index*/) {
        return key = random_key(random, format, key);
    });
    if (distinct == 0) {
        return pool;
    }
    return make_scalars(format, count, [&](std::size_t /*index*/) {
        return random_equal(random, format, scalar_at(format, pool, random.below(distinct)));
    });
}

Words random_floats(Random& random, std::size_t count) {
    Words floats = random_words(random, count);
    for (std::uint32_t& bits : floats) {
        // Keeps the sign, the significand and four bits of the exponent: 2^-15 to 2.
        bits = (bits & 0x87FFFFFF) | 0x38000000;
    }
    return floats;
}

Words random_segments(Random& random, std::uint32_t first, std::uint32_t end,
                      std::uint32_t usual_length, std::uint32_t long_ones) {
    Words offsets = {first};
    while (offsets.back() < end) {
        const bool is_long = random.below(end - first) < std::uint64_t{long_ones} * usual_length;
        const std::uint64_t length =
            random.below(is_long ? end - first + 1 : 2 * std::uint64_t{usual_length} + 1);
        offsets.push_back(
            static_cast<std::uint32_t>(std::min<std::uint64_t>(offsets.back() + length, end)));
    }
    offsets.insert(offsets.end(), random.below(3), end);
    return offsets;
}

}  // namespace upsweep::verify
