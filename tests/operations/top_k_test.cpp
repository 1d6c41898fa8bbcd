#include <numeric>

#include "sort_rig.hpp"

namespace upsweep::test {
namespace {

/// Longer than the tile of any selection.
constexpr std::uint64_t long_row = 20'011;

TEST(TopK, GivesTiesToTheLowerIndex) {
    for (const Configuration& configuration : every_api_and_path(2)) {
        const Rig rig(configuration, TopKOptions{.descending = true, .indices = true});
        expect_indices(rig, {.count = 5, .k = 3, .input = {1, 2, 2, 2, 3}}, {4, 1, 2});

        Words keys(long_row, 2);
        keys.back() = 3;
        Words indices(1000);
        std::iota(indices.begin() + 1, indices.end(), 0);
        indices.front() = long_row - 1;
        expect_indices(rig, {.count = long_row, .k = indices.size(), .input = keys}, indices);

        // They all fall into one bin, until the last digit.
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i] = 0xFFFFFF00 + i * i % 256;
        }
        EXPECT_TRUE(rig.passes({.count = long_row, .k = 300, .input = keys}));
        for (const BitRange bits : {BitRange{0, 1}, {5, 18}, {29, 32}}) {
            EXPECT_TRUE(
                rig.passes({.count = long_row, .bits = bits, .k = 40, .without_output = true}));
        }
    }
}

TEST(TopK, TakesAnyKOfRowsOfAnyLength) {
    for (Configuration configuration : every_api_and_path(3)) {
        configuration.max_workgroups = 3;
        const Rig rig(configuration, TopKOptions{.type = Type::f32, .payload_words = 2});
        // Tiles end at 1,152 and 2,304 keys, and those of selections at 2,048 and 8,192.
        for (const std::uint64_t length : {1, 100, 1152, 1153, 2049, 2304, 2305, 8193}) {
            const std::uint64_t rows = length < 1000 ? 50 : 2;
            for (const std::uint64_t k :
                 {std::uint64_t{0}, std::uint64_t{1}, std::min<std::uint64_t>(length, 1024),
                  length - 1, length}) {
                EXPECT_TRUE(rig.passes({.count = rows * length,
                                        .shape = {rows, length},
                                        .k = k,
                                        .input = special_floats(rows * length)}));
            }
        }
    }
}

TEST(TopK, FindsFirstKeysThatOneThreadHolds) {
    for (const Configuration& configuration : every_api_and_path(5)) {
        const Rig rig(configuration, TopKOptions{.indices = true});
        Words keys(long_row);
        for (std::uint32_t i = 0; i < keys.size(); ++i) {
            keys[i] = i % 256 << 20 | (1000000 - i) / 3;
        }
        for (const std::uint64_t k : {1, 2, 3, 33, 128, 129, 256, 257}) {
            EXPECT_TRUE(rig.passes({.count = long_row, .k = k, .input = keys}));
        }
        // With a range of bits, the top 1 is no argmin.
        EXPECT_TRUE(
            rig.passes({.count = long_row, .bits = BitRange{0, 20}, .k = 1, .input = keys}));
    }
}

TEST(TopK, OrdersFloatsAsASortDoes) {
    for (std::size_t row = 0; row < float_types.size(); ++row) {
        const Type type = float_types.at(row);
        const bool down = row % 2 == 0;
        const Rig rig(one_configuration(row).front(),
                      TopKOptions{.type = type, .descending = down, .indices = true});
        expect_indices(
            rig, {.count = edge_count, .k = edge_count, .input = edge_floats(type, edge_count)},
            down ? edges_descending() : edges_ascending());
        for (const std::uint64_t k : {std::uint64_t{1}, std::uint64_t{40}, long_row - 1}) {
            EXPECT_TRUE(
                rig.passes({.count = long_row, .k = k, .input = edge_floats(type, long_row)}));
        }
    }
}

TEST(TopK, HeedsBothWordsOfAWideKey) {
    for (const Configuration& configuration : every_api_and_path(4)) {
        const Rig rig(configuration, TopKOptions{.type = Type::i64, .indices = true});
        for (const std::uint64_t k : {1, 7, 1000, 3000}) {
            EXPECT_TRUE(
                rig.passes({.count = long_row, .k = k, .input = special_floats(2 * long_row)}));
        }
    }
}

}  // namespace
}  // namespace upsweep::test
