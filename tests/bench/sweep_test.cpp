#include "sweep.hpp"

#include <gmock/gmock.h>

#include <map>

#include "disguise.hpp"
#include "invocation.hpp"
#include "upsweep/internal/explain.hpp"

namespace upsweep::bench {
namespace {

using Sizes = std::vector<std::uint64_t>;

std::map<std::string, Sizes> swept_sizes(const Device& device, Algorithm algorithm) {
    std::map<std::string, Sizes> sizes;
    for (const Row& row : sweep_rows(device, algorithm, most_words)) {
        sizes[row.family].push_back(row.words);
    }
    return sizes;
}

TEST(Sweep, TakesSmallStepsToTheLargestSizeAndFewOthers) {
    const Device& device = test::gpu(main_target()).device();
    // One workgroup takes thousands of dispatches, all on one path.
    for (const Algorithm algorithm : {Algorithm::automatic, Algorithm::one_workgroup}) {
        const auto by_operation = swept_sizes(device, algorithm);
        EXPECT_EQ(by_operation.size(), 8);
        for (const auto& [operation, sizes] : by_operation) {
            EXPECT_EQ(sizes.front(), 100) << operation;
            EXPECT_EQ(sizes.back(), most_words) << operation;
            EXPECT_LT(sizes.size(), 100) << operation;
            for (std::size_t i = 1; i < sizes.size(); ++i) {
                EXPECT_GT(sizes[i], sizes[i - 1]) << operation;
                EXPECT_LE(sizes[i] * 10, sizes[i - 1] * 13) << operation;
            }
        }
    }
}

TEST(Sweep, HasTheSizesOnBothSidesOfEachChangeOfPath) {
    const Device& device = test::gpu(main_target()).device();
    for (const verify::Family family : {verify::Family::nvidia, verify::Family::unknown}) {
        const Disguise disguise(device, family);
        const Scan scan = test::must(Scan::create(device, {.kind = Kind::exclusive}));
        const Sizes sizes = swept_sizes(device, Algorithm::automatic).at("scan-u32");
        int changes = 0;
        for (std::size_t i = 1; i < sizes.size(); ++i) {
            const internal::Explanation after = internal::explain(scan, sizes[i]);
            // Within a tile, paths of two names may be one workgroup of the same kernel.
            if (sizes[i] > after.tile_elements &&
                internal::explain(scan, sizes[i - 1]).path != after.path) {
                ++changes;
                EXPECT_EQ(sizes[i - 1] + 1, sizes[i]);
            }
        }
        EXPECT_GT(changes, 0) << name_of(family);
    }
}

TEST(Sweep, RunsTheRowsThatTheFilterAndTheSizeLeave) {
    const Invocation bench({.filter = "/reduce/", .max_size = 200, .json = true, .sweep = true});
    test::must(bench.status);
    EXPECT_EQ(bench.devices().at(0).at("swept"), true);
    std::vector<std::string> names;
    for (const nlohmann::json& row : bench.rows()) {
        names.push_back(row.at("name"));
    }
    EXPECT_THAT(names,
                testing::IsSupersetOf({"reduce/100", "reduce/130", "reduce/169", "reduce/200"}));
    EXPECT_THAT(names, testing::Each(testing::StartsWith("reduce/")));
}

}  // namespace
}  // namespace upsweep::bench
