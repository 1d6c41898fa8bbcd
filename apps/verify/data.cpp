#include "verify/data.hpp"

#include <algorithm>
#include <array>

namespace upsweep::verify {

std::uint32_t words_of(Type type) {
    switch (type) {
        case Type::u64:
        case Type::i64:
        case Type::f64:
            return 2;
        case Type::uvec4:
        case Type::ivec4:
        case Type::vec4:
            return 4;
        default:
            return 1;
    }
}

Words random_words(Random& random, std::size_t count) {
    Words words(count);
    std::generate(words.begin(), words.end(), [&random] { return random.word(); });
    return words;
}

Words random_flags(Random& random, std::size_t count, std::uint32_t spacing) {
    Words flags(count);
    for (std::uint32_t& flag : flags) {
        const std::uint32_t bits = random.word();
        if (spacing != 0 && random.word() % spacing == 0) {
            flag = (bits | 1) << (bits >> 27);
        }
    }
    return flags;
}

Words random_keys(Random& random, Type type, std::size_t count, std::uint32_t distinct) {
    static constexpr std::array<std::uint32_t, 12> edges = {
        0x00000000, 0x80000000, 0xFFFFFFFF, 0x7FFFFFFF, 0x7F800000, 0xFF800000,
        0x7FC00000, 0xFFC00000, 0x7F800001, 0x00000001, 0x80000001, 0x7F7FFFFF};
    const std::size_t words = words_of(type);
    Words pool = random_words(random, (distinct != 0 ? distinct : count) * words);
    for (std::uint32_t& word : pool) {
        if (word % 16 == 0) {
            word = edges[(word >> 4) % edges.size()];
        }
    }
    if (distinct == 0) {
        return pool;
    }
    Words keys(count * words);
    for (std::size_t i = 0; i < count; ++i) {
        std::copy_n(&pool[random.below(distinct) * words], words, &keys[i * words]);
    }
    return keys;
}

Words random_floats(Random& random, std::size_t count) {
    Words floats = random_words(random, count);
    for (std::uint32_t& bits : floats) {
        // Keeps the sign, the significand and four bits of the exponent: 2^-15 to 2.
        bits = (bits & 0x87FFFFFF) | 0x38000000;
    }
    return floats;
}

}  // namespace upsweep::verify
