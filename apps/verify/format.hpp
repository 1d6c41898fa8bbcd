#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "upsweep/internal/type_table.hpp"

namespace upsweep::verify {

using internal::Number;

/// How an element lies in memory. On the CPU a narrow one has a word to itself, in the low bits.
struct Storage {
    std::uint32_t words = 1;
    /// What each of those words takes in a buffer.
    std::uint32_t unit_bytes = 4;

    [[nodiscard]] constexpr std::uint32_t bytes() const { return words * unit_bytes; }
};

constexpr Storage flag_storage(bool byte_flags) {
    return {1, byte_flags ? 1U : 4U};
}

/// What the bits of a type's scalars mean.
struct Format : internal::TypeRow {
    [[nodiscard]] constexpr std::uint32_t scalar_words() const { return bits == 64 ? 2 : 1; }
    [[nodiscard]] constexpr Storage storage() const {
        return {scalar_words() * components, std::min(bits / 8, 4U)};
    }

    [[nodiscard]] constexpr std::uint64_t sign() const { return std::uint64_t{1} << (bits - 1); }
    [[nodiscard]] constexpr std::uint64_t mask() const { return 2 * sign() - 1; }
    [[nodiscard]] constexpr std::uint64_t infinity() const {
        return (sign() - 1) >> fraction_bits << fraction_bits;
    }
    [[nodiscard]] constexpr std::uint64_t quiet_nan() const {
        return infinity() | (std::uint64_t{1} << fraction_bits) / 2;
    }
    [[nodiscard]] constexpr bool is_nan(std::uint64_t scalar) const {
        return is_float() && (scalar & ~sign()) > infinity();
    }

    /// An unsigned number that ascends as the scalar does. -0 has that of +0, and every NaN the
    /// greatest there is.
    [[nodiscard]] constexpr std::uint64_t rank_of(std::uint64_t scalar) const {
        switch (number) {
            case Number::signed_integer:
                return scalar ^ sign();
            case Number::floating:
                if (is_nan(scalar)) {
                    return mask();
                }
                return scalar > sign() ? ~scalar & mask() : scalar | sign();
            case Number::flag:
                return scalar != 0 ? 1 : 0;
            default:
                return scalar;
        }
    }

    /// The scalar of a rank. The rank just below that of +0 gives -0.
    [[nodiscard]] constexpr std::uint64_t with_rank(std::uint64_t rank) const {
        if (is_float() && rank < sign()) {
            return ~rank & mask();
        }
        return is_float() || number == Number::signed_integer ? rank ^ sign() : rank;
    }

    /// Of the numbers, which leaves out the NaNs.
    [[nodiscard]] constexpr std::uint64_t greatest_rank() const { return sign() + infinity(); }
    [[nodiscard]] constexpr std::uint64_t least_rank() const { return mask() - greatest_rank(); }
};

/// In the order of `Type`.
inline constexpr auto formats = [] {
    std::array<Format, internal::type_table.size()> all = {};
    for (std::size_t i = 0; i < all.size(); ++i) {
        all[i] = {internal::type_table[i]};
    }
    return all;
}();

constexpr const Format& format_of(Type type) {
    return formats.at(static_cast<std::size_t>(type));
}

constexpr std::uint32_t words_of(Type type) {
    return format_of(type).storage().words;
}

constexpr bool gives_indices(Op op) {
    return op == Op::argmin || op == Op::argmax;
}

/// What a scan or a reduction reads, combines and writes.
struct Elements {
    Type input_type;
    Type accumulator_type;
    Type output_type;
    Storage input;
    Storage accumulator;
    Storage output;
};

constexpr Type accumulator_for(Type output) {
    const Format& format = format_of(output);
    if (!format.is_narrow()) {
        return output;
    }
    if (format.is_float()) {
        return Type::f32;
    }
    return format.number == Number::signed_integer ? Type::i32 : Type::u32;
}

template <typename Options>
Elements elements_of(const Options& options) {
    const Type input = options.type;
    if (options.custom != nullptr && options.custom->has_operator) {
        const Storage value = {options.custom->words};
        return {input, input, input, {options.custom->input_words}, value, value};
    }
    if (options.op == Op::affine2d) {
        return {input, input, input, {6}, {6}, {6}};
    }
    const Type output = options.output_type.value_or(input == Type::flag ? Type::u32 : input);
    const Type accumulator = accumulator_for(output);
    return {input,
            accumulator,
            output,
            format_of(input).storage(),
            format_of(accumulator).storage(),
            format_of(output).storage()};
}

}  // namespace upsweep::verify
