#include "rig.hpp"
#include "verify/convert.hpp"

namespace upsweep::test {
namespace {

Words halves(Type type, const std::vector<float>& values) {
    return verify::converted(verify::to_words(values), Type::f32, type);
}

/// Ranges start and end at each byte of a word, within one word and across tiles.
void expect_right_at_every_offset(const Rig& rig, std::uint32_t unit_bytes) {
    for (std::uint32_t input = 0; input < 4; input += unit_bytes) {
        for (std::uint32_t output = 0; output < 4; output += unit_bytes) {
            for (const std::uint64_t count : std::initializer_list<std::uint64_t>{
                     1, 2, 3, 4, 21, rig.tile() - 1, 2 * rig.tile() + 2}) {
                ASSERT_TRUE(
                    rig.passes({.count = count, .offsets = {input, output}, .total = true}));
            }
        }
    }
}

TEST(NarrowTypes, BytesWrapWhenAskedAndLeaveTheirNeighbours) {
    for (const Configuration& configuration : every_api_and_path(9)) {
        const Rig rig(configuration, ScanOptions{.type = Type::u8, .output_type = Type::u8});
        EXPECT_TRUE(
            rig.gives({.count = 3, .total = true, .input = {200, 100, 255}}, {200, 44, 43}, {555}));
        expect_right_at_every_offset(rig, 1);
        expect_right_at_all_sizes(rig);
    }
}

TEST(NarrowTypes, FlagsCountPastAByte) {
    for (const Configuration& configuration : one_configuration(4)) {
        const Rig rig(configuration, ScanOptions{.type = Type::flag, .kind = Kind::exclusive});
        EXPECT_TRUE(rig.gives({.count = 1000, .total = true, .input = Words(1000, 0x80)}, {0, 1, 2},
                              {1000}));
        expect_right_at_every_offset(rig, 1);
    }
}

TEST(NarrowTypes, HalvesAreSummedInF32AndRoundedOnce) {
    for (const Configuration& configuration : every_api_and_path(10)) {
        const Rig rig(configuration, ScanOptions{.type = Type::f16});
        EXPECT_TRUE(rig.gives({.count = 4, .input = halves(Type::f16, {2048, 1, 1, 1})},
                              {0x6800, 0x6800, 0x6801, 0x6802}));
        EXPECT_TRUE(rig.gives({.count = 3, .input = halves(Type::f16, {60000, 60000, -60000})},
                              {0x7B53, 0x7C00, 0x7B53}));
        EXPECT_TRUE(rig.gives({.count = 3, .input = {1, 0x03FE, 1}}, {1, 0x03FF, 0x0400}));
        expect_right_at_every_offset(rig, 2);
        expect_right_at_all_sizes(rig);
    }
}

TEST(NarrowTypes, BrainFloatsAreSummedInF32AndRoundedOnce) {
    for (const Configuration& configuration : one_configuration(5)) {
        const Rig rig(configuration, ScanOptions{.type = Type::bf16});
        EXPECT_TRUE(rig.gives({.count = 4, .input = halves(Type::bf16, {256, 1, 1, 1})},
                              {0x4380, 0x4380, 0x4381, 0x4382}));
        EXPECT_TRUE(rig.passes({.count = 3, .input = {0x3F80, 0x7FFF, 0x3F80}}));
    }
}

TEST(NarrowTypes, ExtremesStartFromTheirOwnIdentity) {
    // The identity as an element, and as a total.
    const std::vector<std::tuple<Type, Op, std::uint32_t, std::uint32_t>> rows = {
        {Type::i8, Op::min, 0x7F, 0x7F},
        {Type::i16, Op::max, 0x8000, 0xFFFF8000},
        {Type::u8, Op::min, 0xFF, 0xFF},
        {Type::f16, Op::max, 0xFC00, 0xFF800000}};
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const auto [type, op, identity, total] = rows[row];
        Configuration configuration = one_configuration(row).front();
        configuration.path = internal::Path::one_workgroup;
        const Rig rig(configuration,
                      ScanOptions{type, Kind::exclusive, op, nullptr, Layout::reset_list});
        EXPECT_TRUE(rig.gives({.count = 2, .input = {5, 6}}, {identity, 5}));
        EXPECT_TRUE(rig.gives({.count = 0, .total = true}, {}, {total}));
        EXPECT_TRUE(rig.gives({.count = 1, .total = true, .resets = {1}, .input = {5}}, {identity},
                              {total}));
    }
}

TEST(NarrowTypes, TotalsOfLinesLieWithinTheType) {
    for (const Configuration& configuration : one_configuration(6)) {
        const Rig rig(configuration, ScanOptions{.type = Type::i8,
                                                 .op = Op::min,
                                                 .layout = Layout::tensor_axis,
                                                 .line_carries = true});
        EXPECT_TRUE(
            rig.gives({.count = 0, .total = true, .shape = {2, 0}, .axis = 1}, {}, {127, 127}));
        EXPECT_TRUE(rig.gives({.count = 0, .total = true, .shape = {0, 2}}, {}, {127, 127}));
        EXPECT_TRUE(rig.gives({.count = 1,
                               .initial = Start::total,
                               .shape = {1},
                               .input = {5},
                               .initial_value = {0xFFFFFF00}},
                              {0x80}, {0xFFFFFF80}));
    }
}

TEST(NarrowTypes, IntegersBecomeFloats) {
    for (const Configuration& configuration : every_api_and_path(11)) {
        const Rig rig(configuration, ScanOptions{.type = Type::i8, .output_type = Type::f32});
        EXPECT_TRUE(rig.gives({.count = 3, .input = {0x80, 0x80, 0x7F}},
                              verify::to_words<float>({-128, -256, -129})));
        expect_right_at_all_sizes(rig);
    }
    for (const Configuration& configuration : one_configuration(7)) {
        const Rig bytes(configuration,
                        ReduceOptions{.type = Type::u8, .op = Op::max, .output_type = Type::bf16});
        EXPECT_TRUE(bytes.gives({.count = 2, .input = {255, 1}}, halves(Type::bf16, {255})));
        const Rig flags(configuration, ReduceOptions{.type = Type::flag, .output_type = Type::f32});
        EXPECT_TRUE(flags.gives({.count = 3, .input = {255, 0, 2}}, verify::to_words<float>({2})));
        expect_right_at_all_sizes(flags);
        expect_right_at_all_sizes(
            Rig(configuration,
                ReduceOptions{.type = Type::i16, .op = Op::mul, .output_type = Type::f32}));
    }
}

}  // namespace
}  // namespace upsweep::test
