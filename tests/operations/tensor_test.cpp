#include <list>

#include "rig.hpp"
#include "support/results.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::test {
namespace {

using Shape = std::vector<std::uint64_t>;

constexpr ScanOptions tensor = {.layout = Layout::tensor_axis};

Case along(const Shape& shape, std::int32_t axis) {
    return {.count = verify::count_of(shape), .shape = shape, .axis = axis};
}

void expect_right_along_each_axis(const Rig& rig, const Shape& shape) {
    const auto rank = static_cast<std::int32_t>(shape.size());
    for (std::int32_t axis = 0; axis < rank; ++axis) {
        EXPECT_TRUE(rig.passes(along(shape, axis % 2 == 0 ? axis - rank : axis)));
    }
}

TEST(Tensor, TakesEveryShape) {
    for (const Configuration& configuration : every_api_and_path(0)) {
        const Rig rig(configuration, tensor);
        const std::uint64_t tile = rig.tile();
        for (const Shape& shape : std::vector<Shape>{{7},
                                                     {1, 1},
                                                     {5, 1, 9},
                                                     {4, 0, 3},
                                                     {2, 3, 4, 5, 6},
                                                     {3, 2 * tile + 1},
                                                     {2 * tile + 1, 3},
                                                     {2, tile, 4},
                                                     {130, 129}}) {
            expect_right_along_each_axis(rig, shape);
        }
    }
}

/// Bands of all the neighbours, of an even share, and of a share that runs on into the next group.
/// Long lines take the configuration's path, and many or short ones a workgroup for each set.
TEST(Tensor, TakesAnyNumberOfNeighbours) {
    for (Configuration configuration : every_api_by_path()) {
        for (const Family family : {Family::own, Family::h100}) {
            configuration.family = family;
            const Rig rig(configuration, tensor);
            for (const std::uint64_t inner : {3, 5, 7, 12, 15, 33, 37, 48, 51, 65, 100, 131, 257}) {
                EXPECT_TRUE(rig.passes(along({2, 70'000 / inner + 300, inner}, 1)));
                EXPECT_TRUE(rig.passes(along({7, 19, inner}, 1)));
            }
            for (const std::uint64_t inner : {3, 33, 100}) {
                EXPECT_TRUE(rig.passes(along({390, 9'000 / inner, inner}, 1)));
            }
        }
    }
}

TEST(Tensor, HasMoreLinesThanADispatchHasWorkgroups) {
    for (Configuration configuration : every_api_and_path(0)) {
        for (const std::uint32_t limit : {0, 2}) {
            configuration.max_workgroups = limit;
            const Rig rig(configuration, tensor);
            for (const Shape& shape : {Shape{65537, 2}, Shape{2, 65537}, Shape{9, 70, 300}}) {
                expect_right_along_each_axis(rig, shape);
            }
        }
    }
}

TEST(Tensor, SplitsAtTheBindingLimit) {
    for (Configuration configuration : every_api_and_path(0)) {
        configuration.max_binding_bytes = 1 << 17;
        const Rig rig(configuration, tensor);
        EXPECT_TRUE(rig.passes(along({3, 50'001}, 1)));
        EXPECT_TRUE(rig.passes(along({20'001, 5}, 1)));
        EXPECT_TRUE(rig.passes(along({11, 3001, 3}, 1)));
        EXPECT_TRUE(rig.passes(along({20'001, 5}, 0)));
        EXPECT_TRUE(rig.passes(along({300, 301}, 0)));
        EXPECT_TRUE(rig.passes(along({2, 3, 50'001}, 1)));
    }
}

TEST(Tensor, EachMixInOneCommandBufferHasItsOwnResult) {
    for (const Configuration& configuration : every_api_and_path(0)) {
        std::list<Rig> rigs;
        std::vector<verify::Trial> trials;
        for (std::size_t mix = 0; mix < 4; mix += row_step(3)) {
            const Rig& rig = rigs.emplace_back(
                configuration, ScanOptions{.kind = mix % 2 == 0 ? Kind::inclusive : Kind::exclusive,
                                           .layout = Layout::tensor_axis,
                                           .reverse = mix >= 2});
            for (const std::int32_t axis : {0, 1, 2}) {
                trials.push_back(rig.subject().prepare(along({19, 31, 23}, axis)));
            }
        }
        must(rigs.front().gpu().run([&](Encoder& encoder) -> Result<void> {
            for (const verify::Trial& trial : trials) {
                UPSWEEP_TRY(trial.record(encoder));
            }
            return {};
        }));
        for (const verify::Trial& trial : trials) {
            EXPECT_EQ(trial.check().failure, "") << to_string(configuration);
        }
    }
}

TEST(Tensor, RefusesAnAxisPastTheRankAndAShapeThatOverflows) {
    standalone::Gpu& device = gpu(api_targets().front());
    const Scan scan = must(Scan::create(device.device(), tensor));
    const standalone::Buffer input = must(device.create_buffer(24));
    const standalone::Buffer output = must(device.create_buffer(24));
    const auto check = [&](const Shape& shape, std::int32_t axis) {
        return scan.check({.input = input.range(),
                           .output = output.range(),
                           .count = 6,
                           .shape = shape,
                           .axis = axis});
    };
    must(check({2, 3}, 1));
    EXPECT_TRUE(refused(check({2, 3}, 2), ErrorCode::invalid_argument, "axis"));
    EXPECT_TRUE(refused(check({2, 3}, -3), ErrorCode::invalid_argument, "axis"));
    // The products are 6 modulo 2^32 and modulo 2^64.
    EXPECT_FALSE(check({2, (1ULL << 31) + 3}, 1));
    EXPECT_FALSE(check({2, (1ULL << 63) + 3}, 1));
}

}  // namespace
}  // namespace upsweep::test
