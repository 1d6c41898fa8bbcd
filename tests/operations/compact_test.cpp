#include "rig.hpp"

namespace upsweep::test {
namespace {

TEST(Compact, AnyNonZeroFlagKeeps) {
    for (const Configuration& configuration : every_api_and_path(0)) {
        const Rig rig(configuration, CompactOptions{});
        EXPECT_TRUE(
            rig.gives({.count = 5, .input = {0, 1, 2, 3, 4}, .flags = {0, 1, 2, 16, 0xFFFFFFFF}},
                      {1, 2, 3, 4}, {4}));
        expect_right_at_all_sizes(rig);
    }
}

TEST(Compact, WritesACountOfZero) {
    for (const Configuration& configuration : every_api_and_path(0)) {
        const Rig rig(configuration, CompactOptions{});
        EXPECT_TRUE(rig.gives({.count = 0}, {}, {0}));
        EXPECT_TRUE(rig.gives({.count = 3 * rig.tile() + 1, .flag_spacing = 0}, {}, {0}));
    }
}

TEST(Compact, WritesWhatFitsAndCountsAllWithFewBindings) {
    for (Configuration configuration : every_api_and_path(1)) {
        configuration.target.minimum_limits = true;
        const Rig rig(
            configuration,
            CompactOptions{
                .type = Type::u8, .gpu_count = true, .byte_flags = true, .indices = true});
        Case few = {.count = 5,
                    .in_place = true,
                    .capacity = 2,
                    .input = {9, 8, 7, 6, 5},
                    .flags = {0, 1, 0, 0x80, 3}};
        EXPECT_TRUE(rig.gives(few, {8, 6}, {3}));
        few.without_input = few.without_output = true;
        EXPECT_EQ(rig.subject().run(few).indices, (Words{1, 3}));
        EXPECT_TRUE(rig.passes(
            {.count = 3 * rig.tile() + 1, .offsets = {1, 3, 0, 2}, .capacity = rig.tile() + 1}));
    }
}

TEST(Compact, ComparesWithTheEdgesOfEachType) {
    // Both zeros, the extremes of the integers, a denormal, an infinity and a NaN.
    const Words operands = {0, 0x80000000, 0xFFFFFFFF, 0x7FFFFFFF, 1, 0xFF800000, 0x7FC00000};
    const std::vector<CompactOptions> comparisons = {
        {Type::u32, Keep::less},  {Type::u32, Keep::not_equal},    {Type::i32, Keep::greater_equal},
        {Type::i32, Keep::equal}, {Type::f32, Keep::equal},        {Type::f32, Keep::not_equal},
        {Type::f32, Keep::less},  {Type::f32, Keep::greater_equal}};
    for (std::size_t i = 0; i < comparisons.size(); i += row_step()) {
        for (const Configuration& configuration : one_configuration(i / row_step())) {
            const Rig rig(configuration, comparisons[i]);
            for (const std::uint32_t operand : operands) {
                EXPECT_TRUE(rig.passes({.count = 2 * rig.tile() + 3, .operand = {operand}}))
                    << "operand " << operand;
            }
            expect_right_at_all_sizes(rig);
        }
    }
}

TEST(Compact, ComparesSixtyFourBitsOnADeviceWithoutF64) {
    // Both zeros, a denormal, neighbours across the two words, an infinity, and NaNs that only one
    // of the words gives away.
    const std::vector<std::uint64_t> edges = {0,
                                              0x8000000000000000,
                                              1,
                                              0x8000000000000001,
                                              0xFFFFFFFF,
                                              0x100000000,
                                              0x8000000100000000,
                                              0x80000000FFFFFFFF,
                                              0x7FF0000000000000,
                                              0xFFF0000000000000,
                                              0x7FF0000000000001,
                                              0xFFF8000000000000};
    const std::vector<CompactOptions> comparisons = {
        {Type::f64, Keep::less},  {Type::i64, Keep::greater_equal}, {Type::u64, Keep::greater},
        {Type::f64, Keep::equal}, {Type::f64, Keep::not_equal},     {Type::f64, Keep::less_equal}};
    for (std::size_t i = 0; i < comparisons.size() / row_step(2); ++i) {
        for (const Configuration& configuration : one_configuration(i + 2)) {
            ScopedProfile profile(gpu(configuration.target));
            profile->capabilities.f64 = false;
            const Rig rig(configuration, comparisons[i]);
            for (const std::uint64_t operand : edges) {
                EXPECT_TRUE(rig.passes({.count = edges.size(),
                                        .input = verify::to_words(edges),
                                        .operand = verify::to_words(std::vector{operand})}))
                    << "operand " << operand;
            }
            expect_right_at_all_sizes(rig);
        }
    }
}

}  // namespace
}  // namespace upsweep::test
