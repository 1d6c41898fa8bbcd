#include "operators.hpp"
#include "rig.hpp"

namespace upsweep::test {
namespace {

Configuration on_one_workgroup(std::size_t share) {
    Configuration configuration = one_configuration(share).front();
    configuration.path = internal::Path::one_workgroup;
    return configuration;
}

TEST(OneWorkgroup, IsRightAtAnyCountInEveryLayout) {
    const std::vector<AnyOptions> table = {
        ScanOptions{.type = Type::u64, .layout = Layout::reset_list, .in_place = true},
        ScanOptions{.kind = Kind::exclusive, .layout = Layout::head_flags, .gpu_count = true},
        ScanOptions{.type = Type::ivec4, .op = Op::min, .reverse = true},
        ScanOptions{.type = Type::f32, .reproducible = true},
        ScanOptions{.kind = Kind::exclusive, .layout = Layout::tensor_axis, .reverse = true},
        CompactOptions{.element_words = 3, .gpu_count = true},
        CompactOptions{.type = Type::f32, .keep = Keep::less}};
    verify::Random random(1);
    const Draw draw = [&random](std::uint64_t limit) { return random.below(limit); };
    for (std::size_t row = 0; row < table.size(); ++row) {
        for (Configuration configuration : every_api_and_path(row)) {
            configuration.path = internal::Path::one_workgroup;
            const Rig rig(configuration, table[row]);
            expect_right_at_all_sizes(rig);
            for (const std::uint64_t count : {65'536, 65'537, 200'003, 200'004}) {
                EXPECT_TRUE(rig.passes(draw_case(table[row], count, draw)));
            }
        }
    }
}

TEST(OneWorkgroup, CopiesSmallRangesThroughTheScratchWhereSlotsAreFew) {
    Configuration configuration = on_one_workgroup(1);
    configuration.target.minimum_limits = true;
    const Rig scan(configuration, ScanOptions{.layout = Layout::head_flags, .gpu_count = true});
    const Rig compact(configuration, CompactOptions{.gpu_count = true});
    for (const std::uint64_t count : {100, 140'000}) {
        for (const std::uint64_t live : {count, count / 3}) {
            EXPECT_TRUE(scan.passes({.count = count,
                                     .initial = Start::total,
                                     .total = true,
                                     .gpu_count = live,
                                     .flag_spacing = 90'000}));
            EXPECT_TRUE(compact.passes({.count = count, .gpu_count = live}));
        }
    }
}

TEST(OneWorkgroup, CarriesLongLinesOfEveryAxis) {
    Configuration configuration = on_one_workgroup(2);
    configuration.max_workgroups = 2;
    const Example& maps = integer_maps();
    const Rig rig(configuration, ScanOptions{.custom = maps.gpu, .layout = Layout::tensor_axis},
                  &maps.cpu);
    for (const std::vector<std::uint64_t>& shape :
         {std::vector<std::uint64_t>{2, 70'001, 1}, {2, 30'000, 3}, {1, 5000, 70}, {700, 3, 41}}) {
        EXPECT_TRUE(
            rig.passes({.count = shape[0] * shape[1] * shape[2], .shape = shape, .axis = 1}));
    }
}

}  // namespace
}  // namespace upsweep::test
