#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "operators.hpp"
#include "rig.hpp"
#include "support/results.hpp"

namespace upsweep::test {
namespace {

using testing::ElementsAreArray;

constexpr float infinity = std::numeric_limits<float>::infinity();

Words bits_of(const std::vector<float>& values) {
    return verify::to_words(values);
}

void expect_chosen(const Rig& rig, const Case& description, const Words& indices) {
    const verify::Outcome outcome = rig.subject().run(description);
    EXPECT_EQ(outcome.failure, "") << to_string(description);
    EXPECT_THAT(outcome.indices, ElementsAreArray(indices)) << to_string(description);
}

/// Many short ones, some that their workgroup takes over, and some of several chunks.
Words skewed_offsets() {
    Words offsets = {5};
    for (std::uint32_t segment = 1; segment <= 9000; ++segment) {
        const std::uint32_t length = segment % 4000 == 0  ? 30000 + segment
                                     : segment % 500 == 0 ? 700 + segment / 3
                                                          : segment % 4;
        offsets.push_back(offsets.back() + length);
    }
    return offsets;
}

TEST(Argmax, TakesTheFirstNanOrTheFirstOfEquals) {
    for (const Configuration& configuration : every_api_and_path(1)) {
        const Rig rig(configuration, ReduceOptions{Type::f32, Op::argmax});
        expect_chosen(rig, {.count = 3, .input = bits_of({1, 2, 2})}, {1});
        expect_chosen(rig, {.count = 4, .input = bits_of({3, NAN, 1, 5})}, {1});
        expect_chosen(rig, {.count = 3, .input = {0x3F800000, 0xFF800001, 0x7FFFFFFF}}, {1});
        expect_chosen(rig, {.count = 1, .input = bits_of({-infinity})}, {0});
        expect_chosen(rig, {.count = 3, .input = bits_of({-1, -0.0F, 0.0F})}, {1});
        expect_chosen(rig, {.count = 0}, {no_index});
        std::vector<float> values(100000, 1);
        for (const std::uint32_t place : {99999, 70001, 4099, 517, 34, 33}) {
            values.at(place) = 2;
            expect_chosen(rig, {.count = values.size(), .input = bits_of(values)}, {place});
        }
    }
}

TEST(Argmin, CountsWithinSegmentsAndGivesNoIndexForEmptyOnes) {
    for (const Configuration& configuration : every_api_and_path(4)) {
        const Rig rig(configuration, ReduceOptions{.type = Type::i16,
                                                   .op = Op::argmin,
                                                   .gpu_count = true,
                                                   .layout = Layout::segments});
        expect_chosen(
            rig, {.count = 5, .segments = {1, 1, 4, 5}, .input = {0, 7, 0xFFFF, 0xFFFF, 0x7FFF}},
            {no_index, 1, 0});
        const Words offsets = skewed_offsets();
        EXPECT_TRUE(
            rig.passes({.count = offsets.back(), .distinct_keys = 40, .segments = offsets}));
        EXPECT_TRUE(rig.passes({.count = offsets.back(), .gpu_count = 4000, .segments = offsets}));
    }
}

TEST(ReduceBySegment, TakesEmptySegmentsAndAFirstOffsetAboveZero) {
    for (const Configuration& configuration : every_api_and_path(2)) {
        const Rig rig(configuration, ReduceOptions{.layout = Layout::segments});
        EXPECT_TRUE(
            rig.gives({.count = 3, .segments = {0, 0, 3, 3}, .input = {1, 5, 2}}, {0, 8, 0}));
        EXPECT_TRUE(rig.gives({.count = 3,
                               .initial = Start::cpu,
                               .segments = {0, 0, 3, 3},
                               .input = {1, 5, 2},
                               .initial_value = {10}},
                              {10, 18, 10}));
        EXPECT_TRUE(rig.gives({.count = 6, .segments = {4, 6}, .input = {3, 2, 9, 9, 5, 4}}, {9}));
        EXPECT_TRUE(rig.gives({.count = 0, .segments = {0, 0}}, {0}));
    }
}

TEST(ReduceBySegment, KeepsTheOrderInSkewedSegments) {
    for (const Configuration& configuration : every_api_and_path(5)) {
        const Rig rig(configuration,
                      ReduceOptions{.custom = integer_maps().gpu, .layout = Layout::segments},
                      &integer_maps().cpu);
        const Words offsets = skewed_offsets();
        EXPECT_TRUE(rig.passes({.count = offsets.back() + 9, .segments = offsets}));
        EXPECT_TRUE(rig.passes({.count = 200000, .initial = Start::cpu, .segments = {1, 199999}}));
    }
}

TEST(ReduceBySegment, StaysInsideItsRangesWhenOffsetsAreWrong) {
    constexpr std::uint32_t count = 40000;
    constexpr std::uint32_t segments = 300;
    for (const Target& target : api_targets()) {
        standalone::Gpu& device = gpu(target);
        const Reduce reduce =
            must(Reduce::create(device.device(), {.op = Op::argmax, .layout = Layout::segments}));
        verify::Random random(1);
        Words offsets = verify::random_words(random, segments + 1);
        for (std::uint32_t& offset : offsets) {
            offset %= random.below(4) == 0 ? UINT32_MAX : count;
        }
        verify::Trial trial(device);
        const auto garbage = [&](const char* name, std::uint64_t words) {
            return trial.add(
                {.name = name, .before = verify::random_words(random, words), .scratch = true});
        };
        const ReduceArguments arguments = {
            .input = trial.add({.name = "input", .before = verify::random_words(random, count)}),
            .output = garbage("output", segments),
            .count = count,
            .scratch = garbage("scratch", reduce.scratch_size(count) / 4),
            .segments = {trial.add({.name = "offsets", .before = offsets}), segments},
            .indices = garbage("indices", segments)};
        trial.set_call([&](Encoder& encoder) { return reduce.record(encoder, arguments); });
        EXPECT_EQ(trial.run().failure, "") << to_string(target);
    }
}

/// Only the first chunk finds the long segment, so the others' partials are what the scratch held.
TEST(Argmax, ReadsOnlyItsInputWhenOffsetsDescend) {
    constexpr std::uint32_t count = 40000;
    constexpr std::uint32_t element = 1;
    for (const Target& target : api_targets()) {
        standalone::Gpu& device = gpu(target);
        ScopedProfile profile(device);
        impersonate(*profile, Family::unknown);
        const Reduce reduce =
            must(Reduce::create(device.device(), {.op = Op::argmax, .layout = Layout::segments}));
        verify::Trial trial(device);
        const auto written = [&](const char* name, const Words& before,
                                 Words verify::Outcome::*report = nullptr) {
            return trial.add({.name = name, .before = before, .scratch = true, .report = report});
        };
        const ReduceArguments arguments = {
            .input = trial.add({.name = "input", .before = Words(count, element)}),
            .output = written("output", Words(3, element), &verify::Outcome::output),
            .count = count,
            .scratch = written("scratch", Words(reduce.scratch_size(count) / 4, count + 1)),
            .segments = {trial.add({.name = "offsets", .before = {0, count, 1, 2}}), 3},
            .indices = written("indices", Words(3))};
        trial.set_call([&](Encoder& encoder) { return reduce.record(encoder, arguments); });
        const verify::Outcome outcome = trial.run();
        EXPECT_EQ(outcome.failure, "") << to_string(target);
        EXPECT_EQ(outcome.output, Words(3, element)) << to_string(target);
    }
}

TEST(ReduceAlongAnAxis, ObeysStridesWithFewerRowsThanAWorkgroupTakes) {
    for (const Configuration& configuration : every_api_and_path(3)) {
        const Rig rig(configuration, ReduceOptions{.layout = Layout::tensor_axis, .strided = true});
        // The buffer holds 3, 1, 4, 2.
        Case transposed = {.count = 4,
                           .shape = {2, 2},
                           .axis = -1,
                           .input_strides = {4, 8},
                           .input = {3, 4, 1, 2}};
        EXPECT_TRUE(rig.gives(transposed, {7, 3}));
        EXPECT_TRUE(rig.gives({.count = 0, .shape = {3, 0}, .axis = 1}, {0, 0, 0}));
        EXPECT_TRUE(
            rig.passes({.count = 3000, .initial = Start::total, .shape = {3, 1000}, .axis = 1}));
        EXPECT_TRUE(rig.passes({.count = 150000, .initial = Start::gpu, .shape = {50000, 3}}));

        const Reduce reduce = must(Reduce::create(rig.gpu().device(), {.strided = true}));
        const std::vector<std::int64_t> backwards = {-4, 8};
        EXPECT_TRUE(refused(
            reduce.check({.count = 4, .shape = transposed.shape, .input_strides = backwards}),
            ErrorCode::invalid_argument, "input_strides: -4 is negative"));
    }
}

TEST(ReduceAlongAnAxis, CutsTensorsThatOutgrowABinding) {
    for (Configuration configuration : one_configuration(4)) {
        configuration.max_binding_bytes = 1 << 14;
        const Rig sums(configuration, ReduceOptions{.type = Type::u8,
                                                    .output_type = Type::u8,
                                                    .layout = Layout::tensor_axis});
        const Rig winners(configuration,
                          ReduceOptions{.op = Op::argmax, .layout = Layout::tensor_axis});
        for (const std::int32_t axis : {0, 1, 2}) {
            for (const std::vector<std::uint64_t>& shape :
                 {std::vector<std::uint64_t>{3, 5, 7001}, {7001, 5, 3}}) {
                const Case tensor = {
                    .count = 105015, .initial = Start::gpu, .shape = shape, .axis = axis};
                EXPECT_TRUE(sums.passes(tensor));
                EXPECT_TRUE(winners.passes(
                    {.count = tensor.count, .shape = shape, .axis = axis, .distinct_keys = 900}));
            }
        }
    }
}

TEST(Reduce, AccumulatesNarrowTypesInWideOnes) {
    for (const Configuration& configuration : every_api_and_path(6)) {
        const Rig halves(configuration, ReduceOptions{.type = Type::f16});
        // 2048 + 1 + 1, and 60000 + 60000 - 60000.
        EXPECT_TRUE(halves.gives({.count = 3, .input = {0x6800, 0x3C00, 0x3C00}}, {0x6801}));
        EXPECT_TRUE(halves.gives({.count = 3, .input = {0x7B53, 0x7B53, 0xFB53}}, {0x7B53}));
        // 256 + 1 + 1.
        EXPECT_TRUE(Rig(configuration, ReduceOptions{.type = Type::bf16})
                        .gives({.count = 3, .input = {0x4380, 0x3F80, 0x3F80}}, {0x4381}));
        EXPECT_TRUE(Rig(configuration, ReduceOptions{.type = Type::flag})
                        .gives({.count = 1000, .input = Words(1000, 0x82)}, {1000}));
    }
}

/// Where workgroups run one after another, the first also reduces the chunks that it waits for.
TEST(Argmax, GathersTheChunksOfLongLinesInOneDispatch) {
    for (Configuration configuration : every_api_and_path(8)) {
        configuration = {configuration.target, internal::Path::stateless, Family::h100};
        const Rig rig(
            configuration,
            ReduceOptions{.type = Type::i32, .op = Op::argmax, .layout = Layout::tensor_axis});
        for (const std::uint64_t lines : {1, 3}) {
            constexpr std::uint64_t length = 70'001;
            Case description = {.count = lines * length,
                                .shape = {lines, length},
                                .axis = 1,
                                .scratch = {0xFFFFFFFF}};
            EXPECT_TRUE(rig.passes(description));
            // All tie, with the least merit that there is.
            description.input = Words(description.count, 0x80000000);
            EXPECT_TRUE(rig.passes(description));
        }
    }
}

TEST(ReduceBySegment, GathersTheSharesOfLongSegmentsInOneDispatch) {
    for (Configuration configuration : every_api_and_path(9)) {
        configuration = {configuration.target, internal::Path::stateless, Family::h100};
        const Rig in_order(configuration,
                           ReduceOptions{.custom = integer_maps().gpu, .layout = Layout::segments},
                           &integer_maps().cpu);
        const Rig winners(configuration,
                          ReduceOptions{.op = Op::argmax, .layout = Layout::segments});
        for (const Words& offsets : {skewed_offsets(), Words{3, 9000, 9000, 30001, 70000}}) {
            Case description = {
                .count = offsets.back() + 9, .segments = offsets, .scratch = {0xFFFFFFFF}};
            EXPECT_TRUE(in_order.passes(description));
            description.distinct_keys = 5000;
            EXPECT_TRUE(winners.passes(description));
        }
    }
}

TEST(Reduce, IgnoresPartialsThatTheScratchHeldBefore) {
    for (Configuration configuration : every_api_and_path(7)) {
        configuration.path = internal::Path::stateless;
        const Rig rig(configuration, ReduceOptions{.custom = integer_maps().gpu},
                      &integer_maps().cpu);
        for (const std::uint64_t count : {9000, 30001}) {
            EXPECT_TRUE(
                rig.passes({.count = count, .initial = Start::total, .scratch = {0x80000003}}));
        }
    }
}

}  // namespace
}  // namespace upsweep::test
