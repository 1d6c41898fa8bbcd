// CTest sets RC_PARAMS, which holds RapidCheck's seed and number of operations. Without it, a run
// takes 100 operations from a new seed.

#include <rapidcheck.h>

#include <algorithm>

#include "rig.hpp"

namespace upsweep::test {
namespace {

std::uint64_t draw(std::uint64_t limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::uint64_t>(0, limit));
}

template <typename T>
T one_of(std::initializer_list<T> choices) {
    return std::data(choices)[draw(choices.size())];
}

Type any_type() {
    return one_of({Type::u32, Type::i32, Type::f32, Type::u64, Type::i64, Type::uvec4, Type::vec4});
}

ScanOptions draw_scan() {
    ScanOptions options = {.type = any_type(),
                           .kind = one_of({Kind::inclusive, Kind::exclusive}),
                           .op = static_cast<Op>(draw(4)),
                           .layout = static_cast<Layout>(draw(4)),
                           .in_place = draw(3) == 2};
    const bool flat = options.layout == Layout::flat;
    options.reverse = (flat || options.layout == Layout::tensor_axis) && draw(2) == 1;
    options.gpu_count =
        (flat || options.layout == Layout::head_flags) && !options.reverse && draw(2) == 1;
    return options;
}

AnyOptions draw_options() {
    switch (draw(6)) {
        case 3:
            return ReduceOptions{
                .type = any_type(), .op = static_cast<Op>(draw(4)), .gpu_count = draw(2) == 1};
        case 4:
            return CompactOptions{.element_words = 1 + static_cast<std::uint32_t>(draw(16)),
                                  .gpu_count = draw(2) == 1};
        case 5:
            return SortOptions{one_of({Type::u32, Type::i32, Type::f32, Type::u64}),
                               static_cast<std::uint32_t>(draw(17)), draw(2) == 1, draw(2) == 1};
        default:
            return draw_scan();
    }
}

Configuration draw_configuration() {
    const std::vector<Configuration> some = one_configuration(draw(180));
    Configuration configuration = some.at(draw(some.size()));
    configuration.max_binding_bytes = one_of({0, 1 << 20, 1 << 19});
    configuration.max_workgroups = one_of({0, 2, 7});
    return configuration;
}

/// Creating an operation is dear, so each runs several cases.
void matches_the_reference() {
    const AnyOptions options = draw_options();
    const Rig rig(draw_configuration(), options);
    for (std::uint64_t left = 20 + draw(10); left != 0; --left) {
        const std::uint64_t whole_tiles = draw(6) * rig.tile();
        const std::uint64_t count = whole_tiles + draw(one_of<std::uint64_t>({3, rig.tile()}));
        const testing::AssertionResult result =
            rig.passes(draw_case(options, std::min(count, rig.subject().max_count()), draw));
        if (!result) {
            RC_FAIL(result.message());
        }
    }
}

TEST(Property, AnyOperationMatchesTheReference) {
    EXPECT_TRUE(rc::check(matches_the_reference));
}

}  // namespace
}  // namespace upsweep::test
