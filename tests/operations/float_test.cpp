#include <array>
#include <cmath>
#include <limits>

#include "rig.hpp"
#include "verify/convert.hpp"

namespace upsweep::test {
namespace {

using verify::from_words;
using verify::to_words;

constexpr std::uint32_t quiet_nan = 0x7FC00000;
constexpr std::uint32_t negative = 0x80000000;
constexpr float infinite = std::numeric_limits<float>::infinity();

TEST(FloatExtremes, KeepANanAndLeakNoIdentity) {
    for (const Configuration& configuration : every_api_and_path(8)) {
        const Rig rig(configuration, ScanOptions{.type = Type::f32, .op = Op::max});
        Words input = to_words<float>({1, 3, 0, 5, 4});
        for (const std::uint32_t nan : {quiet_nan, 0x7F800001U, 0xFF800001U, 0xFFFFFFFFU}) {
            input[2] = nan;
            EXPECT_TRUE(rig.gives({.count = 5, .total = true, .input = input},
                                  {input[0], input[1], quiet_nan, quiet_nan, quiet_nan},
                                  {quiet_nan}));
            EXPECT_TRUE(rig.gives({.count = 1, .input = {nan}}, {quiet_nan}));
            EXPECT_TRUE(rig.gives({.initial = Start::gpu, .total = true, .initial_value = {nan}},
                                  {}, {quiet_nan}));
        }
        EXPECT_TRUE(rig.gives({.total = true}, {}, to_words<float>({-infinite})));
        EXPECT_TRUE(
            rig.gives({.count = 6, .input = {negative | 2, negative | 1, negative, 0, negative, 1}},
                      {negative | 2, negative | 1, negative, 0, 0, 1}));
        expect_right_at_all_sizes(rig);
    }
}

/// Every ordered pair of the scalars that drivers treat differently, each as a segment of its own.
Case pairs_of_special_floats(const verify::Format& format) {
    const std::uint64_t infinity = format.infinity();
    const std::array<std::uint64_t, 7> sizes = {0,
                                                1,
                                                std::uint64_t{1} << format.fraction_bits,
                                                infinity - 1,
                                                infinity,
                                                infinity + 1,
                                                format.sign() - 1};
    const std::size_t specials = 2 * sizes.size();
    Case description = {.count = 2 * specials * specials, .total = true};
    const auto special = [&](std::size_t index) {
        const std::size_t element = index / format.components;
        const std::size_t chosen = (index % format.components +
                                    (element % 2 == 0 ? element / 2 / specials : element / 2)) %
                                   specials;
        return sizes.at(chosen / 2) | (chosen % 2 == 0 ? 0 : format.sign());
    };
    description.input =
        verify::make_scalars(format, description.count * format.components, special);
    for (std::size_t element = 0; element < description.count; ++element) {
        description.flags.push_back(element % 2 == 0 ? 1 : 0);
    }
    return description;
}

TEST(FloatExtremes, HaveTheSameBitsForEveryPairOfSpecialValues) {
    std::vector<ScanOptions> table;
    for (const Type type : {Type::f64, Type::vec4, Type::f32, Type::f16, Type::bf16}) {
        table.push_back({.type = type, .op = Op::min, .layout = Layout::head_flags});
        table.push_back({.type = type, .op = Op::max, .layout = Layout::head_flags});
    }
    for (std::size_t row = 0; row < table.size(); row += row_step(3)) {
        Configuration configuration = one_configuration(row).front();
        configuration.path = internal::Path::one_workgroup;
        if (can_run(configuration, table[row])) {
            EXPECT_TRUE(Rig(configuration, table[row])
                            .passes(pairs_of_special_floats(verify::format_of(table[row].type))));
        }
    }
}

TEST(FloatProducts, OverflowOnlyByRegroupingAndRoundWithinTheBound) {
    for (const Configuration& configuration : one_configuration(1)) {
        const Rig rig(configuration, ScanOptions{.type = Type::f32, .op = Op::mul});
        const auto products = [&rig](const std::vector<float>& factors) {
            const Case description = {.count = factors.size(), .input = to_words(factors)};
            return from_words<float>(rig.subject().run(description).output);
        };
        // 1e30 times 1e30 may be formed before it meets the 0.
        std::vector<float> zeros = products({0, 1, 1, 1, 1e30F, 1e30F});
        ASSERT_EQ(zeros.size(), 6);
        EXPECT_TRUE(zeros.back() == 0 || std::isnan(zeros.back()));
        zeros.pop_back();
        EXPECT_EQ(zeros, std::vector<float>(5, 0));

        verify::Random random(1);
        std::vector<float> factors(20'000);
        for (float& factor : factors) {
            factor = 1 + static_cast<float>(random.sign()) *
                             static_cast<float>(random.below(1000)) * 1e-5F;
        }
        const std::vector<float> found = products(factors);
        double exact = 1;
        for (std::size_t i = 0; i < factors.size(); ++i) {
            exact *= factors[i];
            ASSERT_NEAR(found.at(i), exact, exact * static_cast<double>(i) * 0x1p-23) << i;
        }
    }
}

/// The sign of a zero is not promised.
TEST(FloatSums, OfNegativeZerosAreZeros) {
    for (const Configuration& configuration : every_api_and_path(4)) {
        const Rig rig(configuration, ScanOptions{.type = Type::f32, .kind = Kind::exclusive});
        const verify::Outcome outcome =
            rig.subject().run({.count = 4, .input = to_words<float>({-0.0F, -0.0F, 1, 0})});
        EXPECT_EQ(from_words<float>(outcome.output), (std::vector<float>{0, 0, 0, 1}));
    }
}

}  // namespace
}  // namespace upsweep::test
