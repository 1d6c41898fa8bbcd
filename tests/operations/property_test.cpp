// CTest sets RC_PARAMS, which holds RapidCheck's seed and number of operations. Without it, a run
// takes 100 operations of each kind from a new seed.

#include <rapidcheck.h>

#include <algorithm>
#include <array>

#include "rig.hpp"

namespace upsweep::test {
namespace {

using verify::Format;
using verify::Number;

std::uint64_t draw(std::uint64_t limit) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::uint64_t>(0, limit));
}

template <typename T>
T one_of(std::initializer_list<T> choices) {
    return std::data(choices)[draw(choices.size())];
}

bool one_in(std::uint64_t times) {
    return draw(times) == times - 1;
}

/// Any for which `suits(format)` holds.
template <typename Suits>
Type draw_type(const Suits& suits) {
    std::vector<Type> types;
    for (std::size_t index = 0; index < verify::formats.size(); ++index) {
        if (suits(verify::formats.at(index))) {
            types.push_back(static_cast<Type>(index));
        }
    }
    return types.at(draw(types.size()));
}

bool is_key(const Format& format) {
    return format.components == 1 && format.number != Number::flag;
}

bool widens(const Format& from, const Format& to) {
    if (!is_key(to) || from.components != 1 || from.is_float() != to.is_float()) {
        return false;
    }
    const bool loses_sign = from.number == Number::signed_integer && to.number != from.number;
    return to.bits > from.bits && !loses_sign && (!to.is_float() || to.bits == 32);
}

template <typename Options>
Options draw_operator() {
    Options options;
    options.op = static_cast<Op>(draw(9) / 2);
    options.type =
        options.op == Op::affine2d ? Type::f32 : static_cast<Type>(draw(verify::formats.size()));
    const Format& input = verify::format_of(options.type);
    if (one_in(2)) {
        options.output_type = draw_type([&input](const Format& to) {
            return (&to == &input && to.number != Number::flag) || widens(input, to);
        });
    }
    return options;
}

template <Layout layout>
AnyOptions draw_scan() {
    constexpr bool flat = layout == Layout::flat;
    constexpr bool has_lines = flat || layout == Layout::tensor_axis;
    auto options = draw_operator<ScanOptions>();
    if (flat && one_in(6)) {
        options = {.type = Type::f32, .reproducible = true};
    } else if (has_lines && one_in(5)) {
        options = {.type = one_of({Type::f32, Type::f16, Type::bf16}), .monotone = true};
        options.output_type = one_of({options.type, Type::f32});
    }
    const verify::Elements elements = verify::elements_of(options);
    options.kind = one_of({Kind::inclusive, Kind::exclusive});
    options.layout = layout;
    options.in_place = elements.input.bytes() == elements.output.bytes() && one_in(3);
    options.reverse = has_lines && !options.monotone && one_in(2);
    options.strided = has_lines && !options.reproducible && one_in(3);
    options.gpu_count =
        (flat || layout == Layout::head_flags) && !options.reverse && !options.strided && one_in(2);
    options.byte_flags = layout == Layout::head_flags && one_in(2);
    options.line_carries = layout == Layout::tensor_axis && one_in(2);
    return options;
}

template <Layout layout>
AnyOptions draw_reduction() {
    auto options = one_in(3) ? ReduceOptions{draw_type(is_key), one_of({Op::argmin, Op::argmax})}
                             : draw_operator<ReduceOptions>();
    options.layout = layout;
    options.strided = layout != Layout::segments && one_in(3);
    options.gpu_count = layout != Layout::tensor_axis && !options.strided && one_in(2);
    return options;
}

AnyOptions draw_compaction() {
    CompactOptions options = {.gpu_count = one_in(2), .indices = one_in(2)};
    options.type =
        draw_type([](const Format& format) { return is_key(format) && format.bits <= 32; });
    if (one_in(2)) {
        options.keep = static_cast<Keep>(1 + draw(6));
        return options;
    }
    options.byte_flags = one_in(2);
    if (!verify::format_of(options.type).is_narrow()) {
        options.type = Type::u32;
        options.element_words = 1 + static_cast<std::uint32_t>(draw(16));
    }
    return options;
}

std::uint32_t draw_payload_words() {
    return one_of({0U, 1U, static_cast<std::uint32_t>(draw(17))});
}

template <Layout layout>
AnyOptions draw_sort() {
    return SortOptions{.type = draw_type(is_key),
                       .payload_words = draw_payload_words(),
                       .descending = one_in(2),
                       .gpu_count = layout != Layout::tensor_axis && one_in(2),
                       .layout = layout,
                       .indices = one_in(2)};
}

AnyOptions draw_top_k() {
    return TopKOptions{draw_type(is_key), draw_payload_words(), one_in(2), one_in(2)};
}

AnyOptions draw_runs() {
    return KeyRunsOptions{draw_type(is_key), one_in(2)};
}

AnyOptions draw_dispatch_size() {
    return DispatchSizeOptions{one_of({1U, 64U, 1000U})};
}

Configuration draw_configuration() {
    const std::vector<Configuration> some = one_configuration(draw(180));
    Configuration configuration = some.at(draw(some.size()));
    configuration.max_binding_bytes = one_of({0, 1 << 20, 1 << 19});
    configuration.max_workgroups = one_of({0, 2, 7});
    return configuration;
}

/// Creating an operation is dear, so each runs several cases.
void matches_the_reference(const AnyOptions& options) {
    Configuration configuration = draw_configuration();
    if (verify::takes_one_workgroup(options) && one_in(5)) {
        configuration.path = internal::Path::one_workgroup;
    }
    RC_PRE(can_run(configuration, options));
    const Rig rig(configuration, options);
    for (std::uint64_t left = 20 + draw(10); left != 0; --left) {
        const std::uint64_t whole_tiles = draw(left % 10 == 0 ? 80 : 6) * rig.tile();
        const std::uint64_t count = whole_tiles + draw(one_of<std::uint64_t>({3, rig.tile()}));
        const testing::AssertionResult result =
            rig.passes(draw_case(options, std::min(count, rig.subject().max_count()), draw));
        if (!result) {
            RC_FAIL(result.message());
        }
    }
}

struct OperationKind {
    const char* name;
    AnyOptions (*draw_options)();
};

constexpr std::array kinds = {OperationKind{"scan", draw_scan<Layout::flat>},
                              OperationKind{"scan_heads", draw_scan<Layout::head_flags>},
                              OperationKind{"scan_resets", draw_scan<Layout::reset_list>},
                              OperationKind{"scan_tensor", draw_scan<Layout::tensor_axis>},
                              OperationKind{"reduce", draw_reduction<Layout::flat>},
                              OperationKind{"reduce_tensor", draw_reduction<Layout::tensor_axis>},
                              OperationKind{"reduce_segments", draw_reduction<Layout::segments>},
                              OperationKind{"compact", draw_compaction},
                              OperationKind{"sort", draw_sort<Layout::flat>},
                              OperationKind{"sort_tensor", draw_sort<Layout::tensor_axis>},
                              OperationKind{"sort_segments", draw_sort<Layout::segments>},
                              OperationKind{"top_k", draw_top_k},
                              OperationKind{"runs", draw_runs},
                              OperationKind{"dispatch_size", draw_dispatch_size}};

class Property : public testing::TestWithParam<std::size_t> {};

TEST_P(Property, MatchesTheReference) {
    EXPECT_TRUE(rc::check([] {
        // Each check starts from the same seed, and would draw the same configurations.
        for (std::size_t skipped = 0; skipped < GetParam(); ++skipped) {
            draw(2);
        }
        matches_the_reference(kinds.at(GetParam()).draw_options());
    }));
}

INSTANTIATE_TEST_SUITE_P(, Property, testing::Range<std::size_t>(0, kinds.size()),
                         [](const auto& index) { return kinds.at(index.param).name; });

}  // namespace
}  // namespace upsweep::test
