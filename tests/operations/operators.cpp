#include "operators.hpp"

#include <array>
#include <utility>

#include "brackets.hpp"
#include "integer_affine.hpp"
#include "mat4_product.hpp"
#include "tag_stream.hpp"

namespace upsweep::test {
namespace {

using verify::Floats;
using verify::make_operator;
using verify::Operator;
using verify::Random;
using verify::Words;

Operator cpu_brackets() {
    struct Unmatched {
        std::uint32_t closing, opening;
    };
    Operator op = make_operator(Unmatched{0, 0}, [](Unmatched earlier, Unmatched later) {
        return earlier.opening >= later.closing
                   ? Unmatched{earlier.closing, earlier.opening - later.closing + later.opening}
                   : Unmatched{earlier.closing + later.closing - earlier.opening, later.opening};
    });
    op.generate = [](Random& random, std::size_t count, Floats /*floats*/) {
        Words words(count * 2);
        for (std::size_t i = 0; i < count; ++i) {
            words[2 * i + random.below(2)] = random.below(8) != 0 ? 1 : 0;
        }
        return words;
    };
    return op;
}

using Matrix = std::array<float, 16>;

Matrix product(const Matrix& left, const Matrix& right) {
    Matrix result = {};
    for (std::size_t i = 0; i < result.size(); ++i) {
        for (std::size_t k = 0; k < 4; ++k) {
            result[i] += left[k * 4 + i % 4] * right[i / 4 * 4 + k];
        }
    }
    return result;
}

/// Signed permutations of the axes with whole-number translations, whose products are exact.
Words random_matrices(Random& random, std::size_t count, Floats /*floats*/) {
    std::vector<Matrix> all(count);
    std::array<std::size_t, 3> axes = {0, 1, 2};
    for (Matrix& matrix : all) {
        std::swap(axes[0], axes.at(random.below(3)));
        for (std::size_t column = 0; column < 3; ++column) {
            matrix[column * 4 + axes[column]] = static_cast<float>(random.sign());
            matrix[12 + column] = static_cast<float>(random.below(19)) - 9;
        }
        matrix[15] = 1;
    }
    return verify::to_words(all);
}

Operator cpu_matrices() {
    Operator op = make_operator(Matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, product);
    op.scalar = Type::f32;
    op.generate = random_matrices;
    return op;
}

Operator cpu_tags() {
    struct Counts {
        std::uint32_t points, paths, style;
    };
    Operator op = make_operator<std::uint32_t>(
        Counts{0, 0, 0},
        [](Counts earlier, Counts later) {
            return Counts{earlier.points + later.points, earlier.paths + later.paths,
                          later.style != 0 ? later.style : earlier.style};
        },
        [](std::uint32_t tag) {
            return Counts{tag & 3, tag >> 2 & 1, tag >> 8};
        });
    op.generate = [](Random& random, std::size_t count, Floats /*floats*/) {
        // Styles are rare, so that some reach across tiles.
        Words words = verify::random_words(random, count);
        for (std::uint32_t& tag : words) {
            tag &= random.below(1000) == 0 ? ~0U : 0xFF;
        }
        return words;
    };
    return op;
}

}  // namespace

const Example& integer_maps() {
    static const Example example = {&integer_affine(), verify::integer_affine_operator()};
    return example;
}

const Example& bracket_counts() {
    static const Example example = {&brackets(), cpu_brackets()};
    return example;
}

const Example& matrices() {
    static const Example example = {&mat4_product(), cpu_matrices()};
    return example;
}

const Example& tags() {
    static const Example example = {&tag_stream(), cpu_tags()};
    return example;
}

}  // namespace upsweep::test
