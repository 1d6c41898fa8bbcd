#include "verify/operators.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

namespace upsweep::verify {
namespace {

template <typename T>
using Limits = std::numeric_limits<T>;

/// The lesser or the greater. A NaN wins, as the positive quiet one, and -0 is below +0.
template <typename T>
T extreme(T earlier, T later, bool greater) {
    if constexpr (std::is_floating_point_v<T>) {
        using Bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
        if (std::isnan(earlier) || std::isnan(later)) {
            const Format& format = format_of(sizeof(T) == 4 ? Type::f32 : Type::f64);
            return std::bit_cast<T>(static_cast<Bits>(format.quiet_nan()));
        }
        if (earlier == later) {
            return std::signbit(earlier) == greater ? later : earlier;
        }
    }
    return greater ? std::max(earlier, later) : std::min(earlier, later);
}

template <typename T, std::size_t N, typename Combine>
Operator by_component(T identity, Combine combine) {
    using Element = std::array<T, N>;
    Element identities;
    identities.fill(identity);
    return make_operator(identities, [combine](Element earlier, const Element& later) {
        for (std::size_t i = 0; i < N; ++i) {
            earlier[i] = combine(earlier[i], later[i]);
        }
        return earlier;
    });
}

template <typename T, std::size_t N>
Operator selecting(bool greater) {
    constexpr bool infinite = Limits<T>::has_infinity;
    constexpr T least = infinite ? T{0} - Limits<T>::infinity() : Limits<T>::min();
    constexpr T greatest = infinite ? Limits<T>::infinity() : Limits<T>::max();
    Operator result = by_component<T, N>(greater ? least : greatest,
                                         [greater](T a, T b) { return extreme(a, b, greater); });
    result.selects = true;
    return result;
}

/// Sums and products are of `Wrapping`, which for signed integers is the unsigned type.
template <typename T, std::size_t N, typename Wrapping = T>
Operator arithmetic(Op op) {
    if (op != Op::add && op != Op::mul) {
        return selecting<T, N>(op == Op::max || op == Op::argmax);
    }
    Operator result = op == Op::add ? by_component<Wrapping, N>(0, std::plus<Wrapping>{})
                                    : by_component<Wrapping, N>(1, std::multiplies<Wrapping>{});
    if constexpr (std::is_floating_point_v<T>) {
        result.scalar = sizeof(T) == 4 ? Type::f32 : Type::f64;
        result.roundings = 1;
    }
    return result;
}

Operator arithmetic(Type type, Op op) {
    switch (accumulator_for(type)) {
        case Type::i32:
            return arithmetic<std::int32_t, 1, std::uint32_t>(op);
        case Type::f32:
            return arithmetic<float, 1>(op);
        case Type::u64:
            return arithmetic<std::uint64_t, 1>(op);
        case Type::i64:
            return arithmetic<std::int64_t, 1, std::uint64_t>(op);
        case Type::f64:
            return arithmetic<double, 1>(op);
        case Type::uvec4:
            return arithmetic<std::uint32_t, 4>(op);
        case Type::ivec4:
            return arithmetic<std::int32_t, 4, std::uint32_t>(op);
        case Type::vec4:
            return arithmetic<float, 4>(op);
        default:
            return arithmetic<std::uint32_t, 1>(op);
    }
}

struct Affine {
    float a, b, c, d, x, y;
};

Affine compose(const Affine& outer, const Affine& inner) {
    return {outer.a * inner.a + outer.c * inner.b,
            outer.b * inner.a + outer.d * inner.b,
            outer.a * inner.c + outer.c * inner.d,
            outer.b * inner.c + outer.d * inner.d,
            outer.a * inner.x + outer.c * inner.y + outer.x,
            outer.b * inner.x + outer.d * inner.y + outer.y};
}

Operator affine2d() {
    Operator result = make_operator(Affine{1, 0, 0, 1, 0, 0}, compose);
    result.scalar = Type::f32;
    result.roundings = 3;
    return result;
}

}  // namespace

Operator builtin_operator(Type type, Op op) {
    Operator result = op == Op::affine2d ? affine2d() : arithmetic(type, op);
    result.generate = [type, op](Random& random, std::size_t count, Floats floats) {
        return random_operands(random, accumulator_for(type), op, count, floats);
    };
    return result;
}

Operator integer_affine_operator() {
    struct Map {
        std::uint32_t scale, shift;
    };
    Operator op = make_operator(Map{1, 0}, [](Map earlier, Map later) {
        return Map{earlier.scale * later.scale, earlier.shift * later.scale + later.shift};
    });
    op.generate = [](Random& random, std::size_t count, Floats /*floats*/) {
        // Even scales would soon wipe out all that came earlier.
        std::vector<Map> maps(count);
        std::generate(maps.begin(), maps.end(), [&] {
            return Map{random.word() | 1, random.word()};
        });
        return to_words(maps);
    };
    return op;
}

}  // namespace upsweep::verify
