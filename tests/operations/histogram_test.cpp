#include "rig.hpp"

namespace upsweep::test {
namespace {

TEST(Histogram, CountsTheKeysThatHaveABinAndGivesTheirOffsets) {
    for (const Configuration& configuration : every_api_and_path(0)) {
        const Rig rig(configuration,
                      HistogramOptions{.bins = 4, .type = Type::i32, .offsets = true});
        const Case keys = {.count = 8, .input = {3, 1, 4, 1, 0xFFFFFFFF, 0x80000001, 3, 1}};
        EXPECT_TRUE(rig.gives(keys, {0, 3, 0, 2}));
        EXPECT_EQ(rig.subject().run(keys).indices, (Words{0, 0, 3, 3, 5}));
        EXPECT_TRUE(rig.gives({.count = 0}, {0, 0, 0, 0}));
    }
}

TEST(Histogram, PassesOverWideKeysWhoseLowWordHasABin) {
    for (const Configuration& configuration : one_configuration(1)) {
        const Rig rig(configuration, HistogramOptions{.bins = 2, .type = Type::u64});
        EXPECT_TRUE(rig.gives({.count = 3, .input = {1, 0, 1, 1, 0, 0}}, {1, 1}));
        expect_right_at_all_sizes(rig);
    }
}

/// On both sides of the most bins that fit shared memory, and far beyond.
TEST(Histogram, IsExactWithManyBinsAtTheMinimumLimits) {
    for (Configuration configuration : every_api_and_path(2)) {
        configuration.target.minimum_limits = true;
        for (const std::uint32_t bins : {4080, 4081, 65536, 1'000'003}) {
            const Rig rig(configuration, HistogramOptions{.bins = bins, .offsets = bins >= 65536});
            for (const std::uint32_t distinct_keys : {0, 1, 3, 5000}) {
                EXPECT_TRUE(rig.passes({.count = 200'003, .distinct_keys = distinct_keys}));
            }
        }
    }
}

}  // namespace
}  // namespace upsweep::test
