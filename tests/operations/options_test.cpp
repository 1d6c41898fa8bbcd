#include <algorithm>
#include <array>
#include <iterator>

#include "rig.hpp"
#include "support/results.hpp"
#include "verify/catalog.hpp"

namespace upsweep::test {
namespace {

constexpr std::array types = {Type::u32, Type::i32,   Type::f32,   Type::u64, Type::i64,
                              Type::f64, Type::uvec4, Type::ivec4, Type::vec4};
constexpr std::array ops = {Op::add, Op::mul, Op::min, Op::max};

/// All that go with any type and operator.
constexpr std::array layouts = {ScanOptions{},
                                ScanOptions{.reverse = true},
                                ScanOptions{.gpu_count = true},
                                ScanOptions{.layout = Layout::head_flags},
                                ScanOptions{.layout = Layout::head_flags, .gpu_count = true},
                                ScanOptions{.layout = Layout::reset_list},
                                ScanOptions{.layout = Layout::tensor_axis},
                                ScanOptions{.layout = Layout::tensor_axis, .reverse = true}};

/// Every type with every operator; each of the two meets the layouts and the flags in turn.
void add_scans(std::vector<AnyOptions>& all) {
    for (std::size_t t = 0; t < types.size(); ++t) {
        for (std::size_t o = 0; o < ops.size(); ++o) {
            ScanOptions options = layouts.at((t + 2 * o) % layouts.size());
            options.type = types.at(t);
            options.op = ops.at(o);
            options.kind = (t / 2 + o) % 2 == 0 ? Kind::inclusive : Kind::exclusive;
            options.in_place = (t + o) % 3 == 2;
            all.emplace_back(options);
        }
    }
    for (const std::size_t index : {0, 1, 4, 6}) {
        ScanOptions options = layouts.at(index);
        options.type = Type::f32;
        options.op = Op::affine2d;
        all.emplace_back(options);
    }
}

std::vector<AnyOptions> operations() {
    std::vector<AnyOptions> all;
    add_scans(all);
    for (std::size_t t = 0; t < types.size(); ++t) {
        all.emplace_back(
            ReduceOptions{.type = types.at(t), .op = ops.at(t % 4), .gpu_count = t % 3 == 1});
    }
    std::ranges::copy(verify::catalog_options(verify::tested), std::back_inserter(all));
    return all;
}

std::vector<AnyOptions> feature_table() {
    return verify::catalog_options(verify::tested_in_pieces);
}

/// The first from `share` on that has the options' types, unless no API has.
std::vector<Configuration> able_configurations(std::size_t share, const AnyOptions& options) {
    for (int tries = 0; tries < 2 && !can_run(one_configuration(share).front(), options); ++tries) {
        ++share;
    }
    std::vector<Configuration> able;
    for (const Configuration& configuration : one_configuration(share)) {
        if (can_run(configuration, options)) {
            able.push_back(configuration);
        } else {
            expect_refused_for_f64(configuration, options);
        }
    }
    return able;
}

/// The rows that a quick run takes are this far apart.
constexpr std::size_t quick_step = 7;

class Options : public testing::TestWithParam<std::size_t> {};

TEST_P(Options, MatchTheReference) {
    const AnyOptions options = operations().at(GetParam());
    // Seven apart, so that the four operators of a type, and the types of an operator, all differ.
    for (const Configuration& configuration :
         able_configurations(GetParam() / row_step(quick_step) * 7, options)) {
        expect_right_at_all_sizes(Rig(configuration, options));
    }
}

class Features : public testing::TestWithParam<std::size_t> {};

/// Under a low limit on bindings, which splits the long calls, and now and then on workgroups.
TEST_P(Features, MatchTheReference) {
    const AnyOptions options = feature_table().at(GetParam());
    verify::Random random(GetParam());
    const Draw draw = [&random](std::uint64_t limit) { return random.below(limit); };
    for (Configuration configuration : able_configurations(GetParam(), options)) {
        configuration.max_binding_bytes = 1 << 19;
        configuration.max_workgroups = GetParam() % 4 == 3 ? 200 : 0;
        const Rig rig(configuration, options);
        expect_right_at_all_sizes(rig);
        for (const std::uint64_t count : {70'001, 140'000, 270'003}) {
            EXPECT_TRUE(rig.passes(rig.draw_case(count, draw)));
        }
    }
}

template <std::vector<AnyOptions> (*Table)()>
std::string name_of(const testing::TestParamInfo<std::size_t>& index) {
    std::string name = verify::to_string(Table().at(index.param));
    std::replace_if(
        name.begin(), name.end(), [](char letter) { return letter == ' ' || letter == '-'; }, '_');
    return name;
}

auto rows_of(const std::vector<AnyOptions>& table) {
    return testing::Range<std::size_t>(0, table.size(), row_step(quick_step));
}

INSTANTIATE_TEST_SUITE_P(, Options, rows_of(operations()), name_of<operations>);
INSTANTIATE_TEST_SUITE_P(, Features, rows_of(feature_table()), name_of<feature_table>);

bool is_supported(const ScanOptions& options) {
    const bool flat = options.layout == Layout::flat;
    return (!options.reverse || flat || options.layout == Layout::tensor_axis) &&
           (!options.gpu_count || (flat && !options.reverse) ||
            options.layout == Layout::head_flags) &&
           (!options.reproducible || (flat && options.type == Type::f32 && options.op == Op::add));
}

TEST(Layouts, AllOtherCombinationsAreRefused) {
    const Device& device = gpu(api_targets().front()).device();
    std::vector<ScanOptions> combinations = {
        {.reproducible = true},
        {.type = Type::vec4, .reproducible = true},
        {.type = Type::f32, .op = Op::mul, .reproducible = true},
        {.type = Type::f32, .op = Op::affine2d, .reproducible = true}};
    for (int bits = 0; bits < 32; ++bits) {
        combinations.push_back({.type = Type::f32,
                                .layout = static_cast<Layout>(bits / 8),
                                .reverse = (bits & 1) != 0,
                                .gpu_count = (bits & 2) != 0,
                                .reproducible = (bits & 4) != 0});
    }
    std::erase_if(combinations, is_supported);
    ASSERT_EQ(combinations.size(), 25);
    for (const ScanOptions& options : combinations) {
        EXPECT_TRUE(refused(Scan::create(device, options), ErrorCode::unsupported, ": "))
            << verify::to_string(options);
    }
}

}  // namespace
}  // namespace upsweep::test
