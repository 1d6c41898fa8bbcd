#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "verify/operands.hpp"

namespace upsweep::verify {

/// Evenly spaced elements that one accumulator passes over.
struct Line {
    const std::uint32_t* input = nullptr;
    /// Null for a reduction.
    std::uint32_t* output = nullptr;
    std::size_t count = 0;
    /// In elements.
    std::ptrdiff_t stride = 1;
    bool exclusive = false;
};

/// An operator on the CPU.
struct Operator {
    std::uint32_t words = 1;
    std::uint32_t input_words = 1;
    /// How its results compare; see `Tolerance`.
    Type scalar = Type::u32;
    /// The most roundings that one `combine` puts on a term. With 0, `generate` ignores `Floats`.
    std::uint32_t roundings = 0;
    /// The result is one of the operands, as with `min` and `max`.
    bool selects = false;
    Words identity;
    std::function<void(const Line&, std::uint32_t* accumulator)> accumulate;
    /// Input whose running result keeps changing to its end, so that a lost element shows.
    std::function<Words(Random&, std::size_t count, Floats)> generate;
};

/// For a narrow type, that of its accumulator. `Op::affine2d` ignores `type`.
Operator builtin_operator(Type type, Op op);

/// The twin of the example integer_affine.glsl.
Operator integer_affine_operator();

/// An operator of integers, with random words for input. `lift` turns an `Input` into an `Element`.
template <typename Input, typename Element, typename Combine, typename Lift>
Operator make_operator(const Element& identity, Combine combine, Lift lift) {
    constexpr std::ptrdiff_t words = sizeof(Element) / 4;
    constexpr std::ptrdiff_t input_words = sizeof(Input) / 4;
    const auto accumulate = [combine, lift](const Line& line, std::uint32_t* accumulator) {
        Element running;
        std::memcpy(&running, accumulator, sizeof running);
        std::ptrdiff_t at = 0;
        for (std::size_t left = line.count; left != 0; --left, at += line.stride) {
            Input input;
            std::memcpy(&input, line.input + at * input_words, sizeof input);
            const Element before = running;
            running = combine(before, lift(input));
            if (line.output != nullptr) {
                const Element result = line.exclusive ? before : running;
                std::memcpy(line.output + at * words, &result, sizeof result);
            }
        }
        std::memcpy(accumulator, &running, sizeof running);
    };
    const auto generate = [](Random& random, std::size_t count, Floats /*floats*/) {
        return random_words(random, count * input_words);
    };
    return {.words = words,
            .input_words = input_words,
            .identity = to_words(std::vector{identity}),
            .accumulate = accumulate,
            .generate = generate};
}

template <typename Element, typename Combine>
Operator make_operator(const Element& identity, Combine combine) {
    return make_operator<Element>(identity, combine, std::identity{});
}

}  // namespace upsweep::verify
