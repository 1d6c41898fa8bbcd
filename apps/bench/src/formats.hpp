#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "bench/rows.hpp"
#include "verify/data.hpp"

namespace upsweep::bench {

enum class Number { natural, integer, real };

struct Format {
    std::string_view name;
    Type type;
    std::uint32_t bytes;
    Number number;
};

/// The types that a row can name.
inline constexpr auto formats = std::to_array<Format>({
    {"u32", Type::u32, 4, Number::natural},
    {"i32", Type::i32, 4, Number::integer},
    {"f32", Type::f32, 4, Number::real},
    {"u64", Type::u64, 8, Number::natural},
    {"i64", Type::i64, 8, Number::integer},
    {"uvec4", Type::uvec4, 16, Number::natural},
    {"vec4", Type::vec4, 16, Number::real},
    {"u8", Type::u8, 1, Number::natural},
    {"i8", Type::i8, 1, Number::integer},
    {"u16", Type::u16, 2, Number::natural},
    {"i16", Type::i16, 2, Number::integer},
    {"f16", Type::f16, 2, Number::real},
    {"bf16", Type::bf16, 2, Number::real},
});

const Format& format_of(Type type);

Type accumulator_of(const Row& row);

/// Evenly spaced elements of a row, counted in C order.
struct Line {
    std::uint64_t first = 0;
    std::uint64_t count = 0;
    std::uint64_t step = 1;
};

verify::Words generate(std::uint32_t pattern, std::uint64_t first, std::uint64_t count);

/// A row's input, made on demand.
class Input {
public:
    explicit Input(const Row& row);

    /// The stored bits of a scalar element.
    [[nodiscard]] std::uint64_t bits(std::uint64_t element) const;
    /// An unsigned number that ascends as the scalar does.
    [[nodiscard]] std::uint64_t rank(std::uint64_t element) const;
    [[nodiscard]] verify::Words accumulators(const Line& line) const;

private:
    [[nodiscard]] std::uint64_t widened(std::uint64_t element) const;

    const Row& row_;
    Format format_;
    std::uint32_t pattern_;
    std::uint64_t element_bytes_;
    std::uint64_t accumulator_words_;
};

/// Puts the bits of a scalar among packed ones of that many bytes.
void store_bits(verify::Words& words, std::uint64_t position, std::uint64_t bytes,
                std::uint64_t bits);

/// The output's words for accumulators from element `first` on, which starts a word. Gaps hold the
/// garbage that was there before the call.
verify::Words stored(const Row& row, verify::Words accumulators, std::uint64_t first,
                     std::uint64_t pitch);

}  // namespace upsweep::bench
