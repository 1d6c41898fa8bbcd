// Every case of a monotone sum is held to its rules: see verify/monotone.hpp.

#include <cmath>
#include <numeric>

#include "rig.hpp"

namespace upsweep::test {
namespace {

constexpr std::uint64_t vocabulary = 151'936;

/// The probabilities of a few rows of tokens, of which some are ruled out.
Words softmax(std::uint64_t rows) {
    verify::Random random(rows);
    std::vector<float> all;
    for (std::uint64_t row = 0; row < rows; ++row) {
        std::vector<double> weights(vocabulary);
        for (double& weight : weights) {
            const auto logit = static_cast<double>(random.below(1000) + random.below(1000)) / 80;
            weight = random.below(4) == 0 ? 0 : std::exp(logit);
        }
        const double sum = std::accumulate(weights.begin(), weights.end(), 0.0);
        for (const double weight : weights) {
            all.push_back(static_cast<float>(weight / sum));
        }
    }
    return verify::to_words(all);
}

TEST(Monotone, NeverFallsAndStaysAtAZero) {
    const Words gaps = verify::to_words<float>({1, 0, 0, 0, .1F, 0, 0, 0, .3F, 0, 0, 0, 0});
    for (const Configuration& configuration : every_api_and_path(11)) {
        const Rig rig(configuration, ScanOptions{.type = Type::f32, .monotone = true});
        EXPECT_TRUE(rig.passes({.count = gaps.size(), .total = true, .input = gaps}));
        EXPECT_TRUE(rig.passes({.count = vocabulary, .total = true, .input = softmax(1)}));
        expect_right_at_all_sizes(rig);
    }
}

TEST(Monotone, GoesOnFromEachRowsCarryAndAcrossBindings) {
    for (Configuration configuration : every_api_and_path(12)) {
        configuration.max_binding_bytes = 1 << 19;
        const Rig rig(configuration, ScanOptions{.type = Type::f32,
                                                 .kind = Kind::exclusive,
                                                 .layout = Layout::tensor_axis,
                                                 .line_carries = true,
                                                 .monotone = true});
        EXPECT_TRUE(rig.passes({.count = 3 * vocabulary,
                                .initial = Start::total,
                                .shape = {3, vocabulary},
                                .axis = 1,
                                .input = softmax(3)}));
        expect_right_at_all_sizes(rig);
    }
}

}  // namespace
}  // namespace upsweep::test
