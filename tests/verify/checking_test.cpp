#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/devices.hpp"
#include "support/results.hpp"
#include "verify/monotone.hpp"
#include "verify/trial.hpp"

namespace upsweep::verify {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Combines the halves' totals, as no sequential loop would.
Words tree_total(const Operator& op, WordSpan input) {
    const std::size_t half = input.size() / op.words / 2 * op.words;
    if (half == 0) {
        return {input.begin(), input.end()};
    }
    return reference_reduce(op, tree_total(op, input.subspan(half)),
                            tree_total(op, input.first(half)));
}

void expect_telling(const Operator& op, std::size_t count) {
    Random random(count);
    const Floats floats = telling_floats(op, count);
    const Words input = op.generate(random, count, floats);
    const Words right = reference_reduce(op, input);
    const Words bounds = floats == Floats::exact ? Words{} : rounding_bounds(op, {}, {input}).total;
    const Tolerance tolerance = {op.scalar, bounds};
    EXPECT_FALSE(first_difference(right, tree_total(op, input), tolerance)) << count;
    for (int attempt = 0; attempt < 20; ++attempt) {
        const std::size_t lost = random.below(count) * op.words;
        Words changed = input;
        std::copy(op.identity.begin(), op.identity.end(), &changed[lost]);
        // Among exact factors are ones, whose loss is no error.
        EXPECT_EQ(first_difference(right, reference_reduce(op, changed), tolerance).has_value(),
                  changed != input)
            << count;
    }
}

TEST(FloatBound, AllowsAnotherOrderAndCatchesALostElement) {
    for (const std::size_t count : {5, 233, 700, 701, 30'000}) {
        expect_telling(builtin_operator(Type::f32, Op::add), count);
        expect_telling(builtin_operator(Type::f32, Op::mul), count);
        expect_telling(builtin_operator(Type::f64, Op::add), count);
        expect_telling(builtin_operator(Type::f64, Op::mul), count);
        expect_telling(builtin_operator(Type::f32, Op::affine2d), count);
    }
}

TEST(FloatBound, DoesNotExcuseANan) {
    const Words one = to_words<float>({1});
    EXPECT_TRUE(first_difference(one, Words{0x7FC00000}, {Type::f32, one}));
}

/// The failure after a write to one word of a range of three, whose first must become 5.
std::string failure_after_write(std::int64_t word) {
    standalone::Gpu& gpu = test::gpu(test::api_targets().front());
    Trial trial(gpu);
    const Range range = trial.add({"output", 4, {1, 2, 3}, {5}});
    const std::uint32_t five = 5;
    test::must(gpu.write({range.buffer, range.offset + word * 4, 4}, &five));
    if (word != 1) {
        test::must(gpu.write({range.buffer, range.offset, 4}, &five));
    }
    return trial.check().failure;
}

TEST(Trial, NamesWhatWentWrong) {
    EXPECT_EQ(failure_after_write(0), "");
    EXPECT_EQ(failure_after_write(1), "output: index 0 is wrong: expected 0x5, got 0x1");
    EXPECT_EQ(failure_after_write(2), "output: index 2 was changed: expected 0x3, got 0x5");
    EXPECT_THAT(failure_after_write(3), HasSubstr("guard byte 1 after"));
    EXPECT_THAT(failure_after_write(-2), HasSubstr("guard byte 8 before"));
}

/// The failure after a change to one byte around three bytes that lie 2 apart, from offset 1.
std::string failure_after_flip(std::int64_t byte) {
    standalone::Gpu& gpu = test::gpu(test::api_targets().front());
    Trial trial(gpu);
    const Range range = trial.add({"input", 1, {1, 2, 3}, {}, {{1, 1}, {0, 2, 4}}});
    EXPECT_EQ(range.size, 5);
    const Range around = {range.buffer, range.offset - 1, 8};
    std::array<std::uint8_t, 8> bytes = {};
    test::must(gpu.read(around, bytes.data()));
    bytes.at(byte + 1) ^= 0x10;
    test::must(gpu.write(around, bytes.data()));
    return trial.check().failure;
}

TEST(Trial, GuardsTheOtherBytesOfAWord) {
    EXPECT_EQ(failure_after_flip(-1), "input: guard byte 1 before the range was touched");
    EXPECT_EQ(failure_after_flip(1), "input: byte 1, between elements, was touched");
    EXPECT_EQ(failure_after_flip(2), "input: index 1 was changed: expected 0x2, got 0x12");
    EXPECT_EQ(failure_after_flip(5), "input: guard byte 1 after the range was touched");
}

TEST(Placement, FollowsTheStrides) {
    const std::vector<std::uint64_t> shape = {2, 3};
    EXPECT_THAT(nested_strides(shape, 4, {1, 0}, {0, 8}), ElementsAre(20, 4));
    EXPECT_THAT(nested_strides(shape, 2, {0, 1}, {2, 0}), ElementsAre(4, 8));
    EXPECT_THAT(place({}, shape, {4, 8}).places, ElementsAre(0, 8, 16, 4, 12, 20));
    EXPECT_THAT(place({}, shape, {0, 4}).settled({1, 2, 3, 4, 5, 6}),
                ElementsAre(4, 5, 6, 4, 5, 6));
}

std::string monotone_verdict(Kind kind, const std::vector<float>& output, float total) {
    return monotone_failure({.kind = kind}, Type::f32,
                            {to_words<float>({1, 0, 0x1p-30F}), to_words<float>({2})},
                            {to_words(output), to_words<float>({total})});
}

TEST(MonotoneCheck, CatchesAFallAndARiseAtAZero) {
    const float more = std::nextafter(3.0F, 4.0F);
    EXPECT_EQ(monotone_verdict(Kind::inclusive, {3, 3, more}, more), "");
    EXPECT_EQ(monotone_verdict(Kind::exclusive, {2, 3, 3}, more), "");
    EXPECT_THAT(monotone_verdict(Kind::inclusive, {more, more, 3}, 3),
                HasSubstr("output: at index 2"));
    EXPECT_THAT(monotone_verdict(Kind::inclusive, {3, more, more}, more), HasSubstr("at index 1"));
    EXPECT_THAT(monotone_verdict(Kind::inclusive, {3, 3, more}, 3), HasSubstr("total"));
    EXPECT_THAT(monotone_verdict(Kind::exclusive, {2, 3, more}, more), HasSubstr("at index 2"));
    EXPECT_THAT(monotone_verdict(Kind::exclusive, {3, 3, 3}, 3), HasSubstr("at index 0"));
}

TEST(MonotoneCheck, CatchesALostElement) {
    Random random(1);
    Words input = random_weights(random, Type::f32, 20'000);
    const NearSums near = near_sums({}, Type::f32, {input});
    *std::ranges::max_element(input) = 0;
    EXPECT_TRUE(first_difference(near.sums.total, near_sums({}, Type::f32, {input}).sums.total,
                                 {Type::f32, near.bounds.total}));
}

}  // namespace
}  // namespace upsweep::verify
