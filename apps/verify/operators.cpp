#include "verify/operators.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <type_traits>

namespace upsweep::verify {
namespace {

template <typename T>
using Limits = std::numeric_limits<T>;

/// From `low` up to `high`, with a full significand.
template <typename T>
T uniform(Random& random, double low, double high) {
    return static_cast<T>(low + (high - low) * static_cast<double>(random.next() >> 11) * 0x1p-53);
}

/// The exact ones are quarters with a mean of 0: a sum of 2^32 of them stays far below 2^22.
template <typename T>
T summand(Random& random, Floats floats) {
    const auto sign = static_cast<T>(random.sign());
    return floats == Floats::exact ? sign * static_cast<T>(1 + random.below(15)) / 4
                                   : sign * uniform<T>(random, 1, 2);
}

/// No product may overflow, so only about 16 of the exact ones are other than 1 or -1.
template <typename T>
T factor(Random& random, std::size_t count, Floats floats) {
    const auto sign = static_cast<T>(random.sign());
    const bool rare = random.below(count) < 16;
    const T size = floats == Floats::rounding ? uniform<T>(random, 1.0625, 1.125) : T(rare ? 2 : 1);
    return random.sign() > 0 ? sign * size : sign / size;
}

/// Climbs through the type's range with `index`, so that every few elements set a new maximum.
template <typename T>
T climbing(Random& random, std::size_t index, std::size_t count) {
    constexpr std::uint64_t noise = 16;
    const std::uint64_t place = index + random.below(noise);
    if constexpr (std::is_floating_point_v<T>) {
        const double centred = static_cast<double>(place) - static_cast<double>(count) / 2;
        return uniform<T>(random, centred + 0.125, centred + 0.375);
    } else {
        const std::uint64_t step =
            std::max<std::uint64_t>(1, Limits<std::make_unsigned_t<T>>::max() / (count + noise));
        return static_cast<T>(static_cast<std::uint64_t>(Limits<T>::min()) + place * step +
                              random.below(step));
    }
}

template <typename T>
T scalar_input(Random& random, Op op, std::size_t index, std::size_t count, Floats floats) {
    if (op == Op::min || op == Op::max) {
        return climbing<T>(random, op == Op::max ? index : count - 1 - index, count);
    }
    if constexpr (std::is_floating_point_v<T>) {
        return op == Op::add ? summand<T>(random, floats) : factor<T>(random, count, floats);
    } else {
        // Even factors would soon make every product 0.
        return static_cast<T>(random.next() | (op == Op::mul ? 1 : 0));
    }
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

/// Sums and products are of `Wrapping`, which for signed integers is the unsigned type.
template <typename T, std::size_t N, typename Wrapping>
Operator arithmetic(Op op) {
    constexpr bool infinite = Limits<T>::has_infinity;
    switch (op) {
        case Op::mul:
            return by_component<Wrapping, N>(1, std::multiplies<Wrapping>{});
        case Op::min:
            return by_component<T, N>(infinite ? Limits<T>::infinity() : Limits<T>::max(),
                                      [](T a, T b) { return std::min(a, b); });
        case Op::max:
            return by_component<T, N>(infinite ? T{0} - Limits<T>::infinity() : Limits<T>::min(),
                                      [](T a, T b) { return std::max(a, b); });
        default:
            return by_component<Wrapping, N>(0, std::plus<Wrapping>{});
    }
}

template <typename T, std::size_t N, typename Wrapping = T>
Operator builtin(Op op) {
    Operator result = arithmetic<T, N, Wrapping>(op);
    if constexpr (std::is_floating_point_v<T>) {
        result.scalar = sizeof(T) == 4 ? Scalar::f32 : Scalar::f64;
        result.roundings = op == Op::add || op == Op::mul ? 1 : 0;
    }
    result.generate = [op](Random& random, std::size_t count, Floats floats) {
        Words words(count * N * sizeof(T) / 4);
        for (std::size_t i = 0; i < count * N; ++i) {
            const T scalar = scalar_input<T>(random, op, i / N, count, floats);
            std::memcpy(&words[i * sizeof(T) / 4], &scalar, sizeof(T));
        }
        return words;
    };
    return result;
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

/// Quarter turns and reflections: they do not commute, and their products neither grow nor shrink.
Words random_transforms(Random& random, std::size_t count, Floats floats) {
    const auto scale = [&] {
        return static_cast<float>(random.sign()) *
               (floats == Floats::exact ? 1 : uniform<float>(random, 0.99, 1.01));
    };
    std::vector<Affine> transforms(count);
    for (Affine& transform : transforms) {
        transform = {
            scale(), 0, 0, scale(), summand<float>(random, floats), summand<float>(random, floats)};
        if (random.sign() > 0) {
            std::swap(transform.a, transform.b);
            std::swap(transform.c, transform.d);
        }
    }
    return to_words(transforms);
}

Operator affine2d() {
    Operator result = make_operator(Affine{1, 0, 0, 1, 0, 0}, compose);
    result.scalar = Scalar::f32;
    result.roundings = 3;
    result.generate = random_transforms;
    return result;
}

}  // namespace

Operator builtin_operator(Type type, Op op) {
    if (op == Op::affine2d) {
        return affine2d();
    }
    switch (type) {
        case Type::i32:
            return builtin<std::int32_t, 1, std::uint32_t>(op);
        case Type::f32:
            return builtin<float, 1>(op);
        case Type::u64:
            return builtin<std::uint64_t, 1>(op);
        case Type::i64:
            return builtin<std::int64_t, 1, std::uint64_t>(op);
        case Type::f64:
            return builtin<double, 1>(op);
        case Type::uvec4:
            return builtin<std::uint32_t, 4>(op);
        case Type::ivec4:
            return builtin<std::int32_t, 4, std::uint32_t>(op);
        case Type::vec4:
            return builtin<float, 4>(op);
        default:
            return builtin<std::uint32_t, 1>(op);
    }
}

}  // namespace upsweep::verify
