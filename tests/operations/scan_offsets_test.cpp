#include "rig.hpp"

namespace upsweep::test {
namespace {

TEST(ScanByOffsets, StartsEachSegmentFromTheValueAndLeavesTheRestAlone) {
    for (const Configuration& configuration : every_api_and_path(0)) {
        const Rig rig(configuration, ScanOptions{.layout = Layout::segments, .in_place = true});
        EXPECT_TRUE(rig.gives({.count = 7,
                               .in_place = true,
                               .initial = Start::cpu,
                               .segments = {1, 3, 3, 6},
                               .input = {9, 1, 2, 3, 4, 5, 9},
                               .initial_value = {100}},
                              {9, 101, 103, 103, 107, 112, 9}));
        expect_right_at_all_sizes(rig);
    }
}

/// Segments may begin and end in any of its dispatches.
TEST(ScanByOffsets, CrossesTheDispatchesOfOneWorkgroup) {
    for (Configuration configuration : one_configuration(0)) {
        configuration.path = internal::Path::one_workgroup;
        const Rig rig(configuration, ScanOptions{.type = Type::u16,
                                                 .kind = Kind::exclusive,
                                                 .layout = Layout::segments,
                                                 .output_type = Type::u16});
        for (const Words& segments : {Words{0, 200'000}, Words{70'001, 70'002, 131'072, 140'003},
                                      Words{3, 9}, Words{65'536, 65'536}}) {
            EXPECT_TRUE(rig.passes({.count = 200'000,
                                    .offsets = {2, 6},
                                    .initial = Start::cpu,
                                    .segments = segments}));
        }
    }
}

TEST(ScanByOffsets, StaysInsideItsRangesWhenOffsetsAreWrong) {
    constexpr std::uint32_t count = 40000;
    verify::Random random(seed());
    for (const Configuration& configuration : every_api_and_path(1)) {
        const Rig rig(configuration, ScanOptions{.layout = Layout::segments});
        const auto& scan = std::get<Scan>(rig.subject().operation());
        for (const Words& offsets :
             {Words{count - 9, 5, 7}, Words{3, UINT32_MAX, 9, count + 1},
              Words{count + 5, UINT32_MAX}, Words{9, 3, count + 64, 30000}}) {
            verify::Trial trial(rig.gpu());
            const auto add = [&](const char* name, std::uint64_t words, bool is_written) {
                return trial.add({.name = name,
                                  .before = verify::random_words(random, words),
                                  .scratch = is_written});
            };
            const ScanArguments arguments = {
                .input = add("input", count, false),
                .output = add("output", count, true),
                .count = count,
                .scratch = add("scratch", scan.scratch_size(count) / 4, true),
                .segments = {trial.add({.name = "offsets", .before = offsets}),
                             offsets.size() - 1}};
            trial.set_call([&](Encoder& encoder) { return scan.record(encoder, arguments); });
            EXPECT_EQ(trial.run().failure, "") << to_string(configuration);
        }
    }
}

}  // namespace
}  // namespace upsweep::test
