#include <algorithm>
#include <set>

#include "rig.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::test {
namespace {

using internal::Path;

/// Each reads another part of a tuning row. A quick run takes only the first.
std::vector<std::pair<AnyOptions, Path>> operations_of_a_row() {
    std::vector<std::pair<AnyOptions, Path>> all = {
        {ScanOptions{.kind = Kind::exclusive}, Path::multi_pass},
        {ScanOptions{.type = Type::u64, .layout = Layout::reset_list}, Path::single_pass},
        {ReduceOptions{.type = Type::vec4, .op = Op::max}, Path::multi_pass},
        {CompactOptions{.type = Type::f32, .keep = Keep::less}, Path::multi_pass},
        {SortOptions{.type = Type::f32, .payload_words = 1}, Path::multi_pass}};
    all.resize(depth() == Depth::quick ? 1 : all.size());
    return all;
}

class Families : public testing::TestWithParam<std::size_t> {};

TEST_P(Families, RunTheirOwnKernels) {
    const std::vector<Api> all = apis();
    std::size_t turn = GetParam();
    for (const auto& [options, path] : operations_of_a_row()) {
        expect_right_at_all_sizes(
            Rig({{all.at(turn++ % all.size())}, path, other_families.at(GetParam())}, options));
    }
}

INSTANTIATE_TEST_SUITE_P(, Families, testing::Range<std::size_t>(0, other_families.size()),
                         [](const auto& index) { return name_of(other_families.at(index.param)); });

TEST(Family, EachHasAnotherTuningRowAndEveryClassOfDeviceIsAmongThem) {
    std::set<const internal::Tuning*> rows;
    std::set<internal::DeviceClass> classes;
    for (const Family family : other_families) {
        internal::DeviceProfile profile;
        impersonate(profile, family);
        EXPECT_TRUE(rows.insert(&internal::tuning_for(profile)).second) << name_of(family);
        classes.insert(profile.device_class);
    }
    // Past the last class, a device is unknown.
    for (int number = 0; number < 32; ++number) {
        internal::DeviceProfile profile;
        profile.device_class = internal::DeviceClass{number};
        EXPECT_TRUE(classes.contains(profile.device_class) ||
                    &internal::tuning_for(profile) == &internal::portable_tuning())
            << number;
    }
}

}  // namespace
}  // namespace upsweep::test
