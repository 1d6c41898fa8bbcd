// Initial values and operands from the CPU: how they convert, and which cannot.

#include <cmath>

#include "interface/compact.h"
#include "interface/reduce.h"
#include "interface/scan.h"
#include "refusals.hpp"
#include "tag_stream.hpp"

namespace upsweep::test {
namespace {

TEST(Values, OfTheWrongSizeAreRefused) {
    const auto give_u64 = [](Call& call) { call.value = Value(std::uint64_t{1}); };
    expect_refusal({card(), ScanOptions{}}, invalid, "initial", give_u64);
    expect_refusal({card(), ReduceOptions{.type = Type::vec4}}, invalid, "initial", give_u64);
    expect_refusal({card(), CompactOptions{}}, invalid, "operand", give_u64);
    const Planned compare(card(), CompactOptions{.keep = Keep::less});
    expect_refusal(compare, invalid, "operand", give_u64);
    expect_refusal(compare, invalid, "operand", [](Call& call) { call.value = {}; });
    // An initial value has the accumulator's size, and an operand the element's.
    expect_refusal({card(), ScanOptions{.type = Type::u8, .output_type = Type::u8}}, invalid,
                   "initial", [](Call& call) { call.value = Value(std::uint8_t{1}); });
    expect_refusal({card(), CompactOptions{.type = Type::u8, .keep = Keep::less}}, invalid,
                   "operand", [](Call& call) { call.value = Value(1U); });
}

TEST(Values, ThatWouldChangeAreRefused) {
    const std::vector<std::pair<Type, Value>> rows = {{Type::u32, Value{0.5F}},
                                                      {Type::u32, Value{-1}},
                                                      {Type::u32, Value{-1.0F}},
                                                      {Type::u32, Value{0x1p32F}},
                                                      {Type::u32, Value{NAN}},
                                                      {Type::i32, Value{0x80000000U}},
                                                      {Type::i32, Value{INFINITY}},
                                                      {Type::f32, Value{(1 << 24) + 1}},
                                                      {Type::f32, Value{UINT32_MAX}},
                                                      {Type::u64, Value{0x1p64}},
                                                      {Type::i64, Value{UINT64_MAX}},
                                                      {Type::f64, Value{UINT64_MAX}},
                                                      {Type::uvec4, Value{std::array{1, 2, 3, -4}}},
                                                      {Type::vec4, Value{std::array{1.0, 2.0}}}};
    for (const auto& row : rows) {
        const auto give = [&row](Call& call) { call.value = row.second; };
        expect_refusal({card(), ScanOptions{row.first}}, invalid, "initial", give);
        expect_refusal({card(), ReduceOptions{row.first}}, invalid, "initial", give);
        if (row.second.bytes() == 4) {
            expect_refusal({card(), CompactOptions{row.first, Keep::less}}, invalid, "operand",
                           give);
        }
    }
    for (const auto& row : {std::pair{Type::u8, Value{std::int8_t{-1}}},
                            {Type::i16, Value{std::uint16_t{0x8000}}},
                            {Type::f16, Value{std::int16_t{1}}}}) {
        expect_refusal({card(), CompactOptions{row.first, Keep::less}}, invalid, "operand",
                       [&row](Call& call) { call.value = row.second; });
    }
}

/// The initial value that a short call's kernel gets.
template <typename Options>
verify::Words initial_words(const Options& options, const Value& value) {
    const Planned planned(card(), options);
    Call call = planned.call(4);
    call.value = value;
    const Recorded recorded = planned.record(call);
    must(recorded.status);
    EXPECT_EQ(recorded.allocations, 0);
    const Step& step = recorded.notes.steps.back();
    const auto first_words = [&value](const auto& words) {
        return verify::Words(words.begin(), words.begin() + static_cast<int>(value.bytes() / 4));
    };
    return std::is_same_v<Options, ScanOptions>
               ? first_words(step.constants<internal::ScanConstants>().initial)
               : first_words(step.constants<internal::ReduceConstants>().initial);
}

TEST(Values, NumbersAreConvertedAndBitsAreKept) {
    struct Bits {
        std::uint32_t word;
    };
    const std::uint32_t one = 1;
    const std::vector<std::tuple<Type, Value, verify::Words>> rows = {
        {Type::f32, Value{1}, {0x3F800000}},
        {Type::f32, Value{INT32_MIN}, {0xCF000000}},
        {Type::f32, Value{-0.0F}, {0x80000000}},
        {Type::f16, Value{2U}, {0x40000000}},
        {Type::u32, Value{3.0F}, {3}},
        {Type::u32, Value{-0.0F}, {0}},
        {Type::i32, Value{-2.0F}, {0xFFFFFFFE}},
        {Type::i64, Value{-0x1p63}, {0, 0x80000000}},
        {Type::f64, Value{std::int64_t{-1}}, {0, 0xBFF00000}},
        {Type::vec4, Value{std::array{0, 1, 2, -2}}, {0, 0x3F800000, 0x40000000, 0xC0000000}},
        {Type::f32, Value{&one, sizeof(one)}, {1}},
        {Type::f32, Value{Bits{1}}, {1}},
        {Type::f64, Value{std::array{1U, 2U}}, {1, 2}}};
    for (const auto& [type, value, words] : rows) {
        EXPECT_EQ(initial_words(ScanOptions{type}, value), words);
        if (type != Type::f16) {
            EXPECT_EQ(initial_words(ReduceOptions{type}, value), words);
        }
    }
    const std::array<int, 3> tags = {-1, 2, 3};
    EXPECT_EQ(initial_words(ScanOptions{.custom = &tag_stream()}, Value{tags}),
              (verify::Words{~0U, 2, 3}));
}

TEST(Values, AnOperandIsConverted) {
    const auto operand = [](Type type, const Value& value) {
        const Planned planned(card(), CompactOptions{type, Keep::less});
        Call call = planned.call(4);
        call.value = value;
        return planned.record(call)
            .notes.steps.at(0)
            .constants<internal::CompactConstants>()
            .operand;
    };
    EXPECT_EQ(operand(Type::f32, Value{1}), 0x3F800000);
    EXPECT_EQ(operand(Type::u32, Value{2.0F}), 2);
    EXPECT_EQ(operand(Type::f16, Value{std::uint16_t{0x3C00}}), 0x3C000000);
}

TEST(Values, AnExtremeOutsideANarrowOutputIsRefused) {
    for (const auto& row : {std::tuple{Type::u8, 255, 256},
                            {Type::i8, -128, -129},
                            {Type::i16, 32767, 32768},
                            {Type::u16, 0, 65536}}) {
        const auto [type, inside, outside] = row;
        for (const AnyOptions& options : std::vector<AnyOptions>{
                 ScanOptions{.type = type, .op = Op::max}, ReduceOptions{type, Op::min}}) {
            const Planned planned(card(), options);
            Call call = planned.call(count);
            call.value = Value{inside};
            EXPECT_TRUE(planned.record(call).status);
            call.value = Value{&outside, sizeof(outside)};
            EXPECT_TRUE(refused(planned.record(call).status, invalid,
                                "initial: " + std::to_string(outside) + " is outside"));
        }
    }
}

}  // namespace
}  // namespace upsweep::test
