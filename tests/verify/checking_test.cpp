#include <gmock/gmock.h>

#include <algorithm>

#include "support/devices.hpp"
#include "support/results.hpp"
#include "verify/trial.hpp"

namespace upsweep::verify {
namespace {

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
    EXPECT_TRUE(first_difference(one, Words{0x7FC00000}, {Scalar::f32, one}));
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
    EXPECT_THAT(failure_after_write(3), HasSubstr("guard word 1 after"));
    EXPECT_THAT(failure_after_write(-2), HasSubstr("guard word 2 before"));
}

}  // namespace
}  // namespace upsweep::verify
