#include <numeric>
#include <set>

#include "audit.hpp"
#include "interface/scan.h"
#include "support/results.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::test {
namespace {

using internal::DeviceClass;
using internal::DeviceProfile;
using internal::Pass;

std::vector<DeviceProfile> usual_profiles() {
    return {large_profile(DeviceClass::nvidia), large_profile(DeviceClass::unknown),
            large_profile(DeviceClass::software), minimal_profile()};
}

std::size_t dispatches(const Planned& planned, const Call& call) {
    EXPECT_TRUE(is_sound(planned, call));
    return planned.record(call).notes.steps.size();
}

TEST(Dispatches, OneForOneTile) {
    for (const DeviceProfile& profile : usual_profiles()) {
        for (const AnyOptions& options : std::initializer_list<AnyOptions>{
                 ScanOptions{}, ScanOptions{.type = Type::vec4, .in_place = true}, ReduceOptions{},
                 CompactOptions{.keep = Keep::less}}) {
            const Planned planned(profile, options);
            EXPECT_EQ(planned.scratch_size(2048), 0) << to_string(profile);
            EXPECT_EQ(dispatches(planned, planned.full_call(2048)), 1) << to_string(profile);
        }
    }
}

/// A build that has only `counters` lacks the code that would stage a range in the scratch.
TEST(Counters, GiveEachRangeASlotOfItsOwnOnEveryDevice) {
    for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
        for (const DeviceClass device_class : all_device_classes) {
            DeviceProfile profile = minimal_profile(api);
            profile.device_class = device_class;
            const Planned scan(profile, ScanOptions{.type = Type::u64,
                                                    .layout = Layout::reset_list,
                                                    .algorithm = Algorithm::one_workgroup});
            ASSERT_EQ(scan.device().kernels().size(), 1) << to_string(profile);
            const KernelNote& kernel = scan.device().kernels().front();
            EXPECT_EQ(kernel.name, "scan.w2");
            EXPECT_EQ(kernel.wiring.slots(), 4) << to_string(profile);
        }
    }
}

TEST(Dispatches, OneForAUsualBatchOfCounters) {
    for (const DeviceProfile& profile : usual_profiles()) {
        const Planned scan(profile, ScanOptions{.type = Type::u64, .layout = Layout::reset_list});
        Call call = scan.full_call(2048);
        call.ranges["total"] = call.ranges["initial"];
        call.resets = {0, 17, 17, 1025, 2000, 2048};
        EXPECT_EQ(dispatches(scan, call), 1) << to_string(profile);
    }
}

TEST(Dispatches, NotOneForEachRowOfATensor) {
    for (const DeviceProfile& profile : usual_profiles()) {
        const Planned scan(profile, ScanOptions{.layout = Layout::tensor_axis});
        Call call = scan.call(1 << 20);
        call.shape = {64, 4, 1024, 4};
        for (call.axis = 0; call.axis < 4; ++call.axis) {
            EXPECT_LE(dispatches(scan, call), 2)
                << "axis " << call.axis << ", " << to_string(profile);
        }
    }
}

Call tensor_call(const Planned& planned, const std::vector<std::uint64_t>& shape,
                 std::int32_t axis = -1, std::uint64_t k = 0) {
    return planned.with_ranges(
        {{.count = verify::count_of(shape), .shape = shape, .axis = axis, .k = k}}, false);
}

TEST(Dispatches, OneForASortThatFitsAWorkgroup) {
    for (DeviceProfile profile : usual_profiles()) {
        profile.capabilities.max_storage_buffers = 8;
        for (const SortOptions& options : {SortOptions{.payload_words = 1},
                                           {.indices = true},
                                           {.layout = Layout::tensor_axis},
                                           {.layout = Layout::segments}}) {
            const Planned sort(profile, options);
            for (const std::uint64_t count : {2, 100, 600}) {
                EXPECT_EQ(dispatches(sort, sort.call(count)), 1) << to_string(profile);
            }
        }
    }
}

TEST(Dispatches, DoNotGrowWithTheRows) {
    constexpr Layout tensor = Layout::tensor_axis;
    for (const DeviceProfile& profile : usual_profiles()) {
        for (const AnyOptions& options :
             std::vector<AnyOptions>{SortOptions{.payload_words = 1, .layout = tensor},
                                     TopKOptions{.indices = true}, ReduceOptions{.layout = tensor},
                                     ReduceOptions{.op = Op::argmax, .layout = tensor}}) {
            const Planned planned(profile, options);
            for (const std::uint64_t length : {16, 128, 20'000}) {
                EXPECT_LE(
                    dispatches(planned, tensor_call(planned, {2'000'000 / length, length}, -1, 8)),
                    dispatches(planned, tensor_call(planned, {2, length}, -1, 8)))
                    << verify::to_string(options) << ", " << length << ", " << to_string(profile);
            }
        }
    }
}

TEST(Dispatches, DoNotGrowWithTheSegments) {
    for (const DeviceProfile& profile : usual_profiles()) {
        for (const AnyOptions& options :
             std::vector<AnyOptions>{SortOptions{.layout = Layout::segments},
                                     ReduceOptions{.layout = Layout::segments}}) {
            const Planned planned(profile, options);
            const auto with_segments = [&planned](std::uint64_t segments) {
                return dispatches(planned,
                                  planned.with_ranges({{.count = 4'000'000}, segments}, false));
            };
            EXPECT_LE(with_segments(1'000'000), with_segments(2)) << to_string(profile);
        }
    }
}

TEST(Dispatches, OneForAReductionBySegmentsOnNvidia) {
    const Planned reduce(large_profile(DeviceClass::nvidia),
                         ReduceOptions{.layout = Layout::segments});
    for (const std::uint64_t segments : {1, 100, 1'000'000}) {
        EXPECT_EQ(dispatches(reduce, reduce.with_ranges({{.count = 4'000'000}, segments}, false)),
                  1);
    }
}

DeviceProfile with_bindings_of_128_mib() {
    DeviceProfile profile = minimal_profile();
    profile.capabilities.max_binding_bytes = 1 << 27;
    return profile;
}

TEST(Splitting, AnImageLargerThanABindingTakesAFewDispatches) {
    for (const auto& [type, shape] : {std::pair{Type::vec4, std::vector<std::uint64_t>{2160, 4096}},
                                      {Type::u32, {6000, 6000}}}) {
        for (const AnyOptions& options :
             std::vector<AnyOptions>{ScanOptions{.type = type, .layout = Layout::tensor_axis},
                                     ReduceOptions{.type = type, .layout = Layout::tensor_axis}}) {
            const Planned planned(with_bindings_of_128_mib(), options);
            for (const std::int32_t axis : {0, 1}) {
                EXPECT_LE(dispatches(planned, tensor_call(planned, shape, axis)), 8)
                    << verify::to_string(options) << ", axis " << axis;
            }
        }
    }
}

TEST(Sorts, NeedOnlyEachArrayToFitABindingWhereThereAreEnough) {
    DeviceProfile profile = with_bindings_of_128_mib();
    profile.capabilities.max_storage_buffers = 8;
    const Planned sort(profile, SortOptions{.type = Type::u64, .payload_words = 1});
    EXPECT_TRUE(is_sound(sort, sort.call(16'000'000)));
}

TEST(Scratch, OfATopKIsFarLessThanASortsWhereKIsSmall) {
    for (const DeviceProfile& profile : usual_profiles()) {
        const Planned top_k(profile, TopKOptions{.type = Type::f32, .indices = true});
        const auto scratch_for = [&top_k](std::uint64_t k) {
            return tensor_call(top_k, {12, 151'936}, -1, k).range("scratch").size;
        };
        const std::uint64_t for_any_k = top_k.scratch_size(12ULL * 151'936);
        EXPECT_LT(scratch_for(40), for_any_k / 50);
        for (std::uint64_t k = 1; k <= 151'936; k += k / 4 + 1) {
            EXPECT_LE(scratch_for(k), for_any_k) << k;
        }
    }
}

/// With each algorithm, from a million elements up.
void expect_scratch_below(const AnyOptions& options, double bytes_per_element) {
    for (DeviceProfile profile : usual_profiles()) {
        profile.capabilities.single_pass = true;
        for (const Algorithm algorithm :
             {Algorithm::automatic, Algorithm::single_pass, Algorithm::multi_pass}) {
            const Planned planned(profile, with_algorithm(options, algorithm));
            for (std::uint64_t count = 1'000'000; count < 1ULL << 34; count += count / 3) {
                EXPECT_LT(planned.scratch_size(count),
                          bytes_per_element * static_cast<double>(count))
                    << count << ", " << to_string(profile);
            }
        }
    }
}

TEST(Scratch, OfAScanIsUnderOnePercent) {
    expect_scratch_below(ScanOptions{}, 4 * 0.01);
}

TEST(Scratch, OfASortIsOneCopyAndAtMostFifteenPercent) {
    expect_scratch_below(SortOptions{}, 4 * 1.15);
    expect_scratch_below(SortOptions{.payload_words = 1}, 8 * 1.15);
}

TEST(Scratch, OfASortIsWithinTheManualsBound) {
    for (const DeviceClass device_class : all_device_classes) {
        for (const Algorithm algorithm : {Algorithm::single_pass, Algorithm::multi_pass}) {
            for (const auto& [type, key_bytes] : {std::pair{Type::u32, 4}, {Type::u64, 8}}) {
                for (const std::uint32_t payload : {0, 1, 2, 3, 16}) {
                    const Planned sort(
                        large_profile(device_class),
                        SortOptions{
                            .type = type, .payload_words = payload, .algorithm = algorithm});
                    for (std::uint64_t count = 1; count < 1 << 26; count += count / 16 + 1) {
                        const std::uint64_t keys = count * key_bytes;
                        ASSERT_LE(sort.scratch_size(count),
                                  keys + count * payload * 4 + keys / 8 + 9216)
                            << count << " keys of " << key_bytes << " bytes, payload " << payload;
                    }
                }
            }
        }
    }
}

TEST(OneWorkgroup, IsOneKernelAndOneDispatchWithNoScratch) {
    for (DeviceProfile profile : usual_profiles()) {
        for (const AnyOptions& options : option_table()) {
            // Strides may set any two elements further apart than a binding reaches.
            const auto* scan = std::get_if<ScanOptions>(&options);
            if (!takes_one_workgroup(options) || (scan != nullptr && scan->strided)) {
                continue;
            }
            // Offsets and `written_count` take small dispatches of their own.
            const auto* compact = std::get_if<CompactOptions>(&options);
            if (verify::layout_of(options) == Layout::segments ||
                (compact != nullptr && compact->written_count)) {
                continue;
            }
            SCOPED_TRACE(verify::to_string(options));
            profile.capabilities.max_storage_buffers =
                compact != nullptr && compact->indices ? 7 : 6;
            const Planned planned(profile, with_algorithm(options, Algorithm::one_workgroup));
            // Calls in place have a kernel of their own.
            EXPECT_EQ(planned.device().kernels().size(), scan != nullptr && scan->in_place ? 2 : 1);
            EXPECT_EQ(planned.scratch_size(65'536), 0);
            EXPECT_EQ(dispatches(planned, planned.full_call(65'536)), 1);
            EXPECT_EQ(dispatches(planned, planned.full_call(65'537)), 2);
        }
    }
}

TEST(OneWorkgroup, CountersNeedNoScratchAtTheMinimumLimits) {
    const Planned scan(minimal_profile(), ScanOptions{.type = Type::u64,
                                                      .layout = Layout::reset_list,
                                                      .algorithm = Algorithm::one_workgroup});
    Call call = scan.full_call(65'536);
    call.resets.resize(100);
    std::iota(call.resets.begin(), call.resets.end(), 7);
    EXPECT_EQ(scan.device().kernels().size(), 1);
    EXPECT_FALSE(call.ranges.contains("scratch"));
    EXPECT_EQ(dispatches(scan, call), 6);
}

void expect_exact_pieces(const Planned& scan, const Call& call, bool reverse) {
    using namespace internal;
    std::uint64_t done = 0;
    std::optional<std::uint64_t> carry_place;
    for (const Step& step : scan.record(call).notes.steps) {
        const KernelNote& kernel = scan.device().kernels().at(step.kernel);
        if (!kernel.is("scan") || kernel.parameters.pass == Pass::multi_pass_reduce) {
            continue;
        }
        const auto constants = step.constants<ScanConstants>();
        const std::uint64_t first = reverse ? call.count - done - constants.count : done;
        for (const auto& [name, binding] :
             {std::pair{"input", input_binding}, {"output", output_binding}}) {
            const Range range = range_of(kernel, step, binding);
            ASSERT_EQ(range.offset, call.range(name).offset + 4 * first) << name;
            ASSERT_EQ(range.size, 4ULL * constants.count) << name;
        }
        ASSERT_EQ(constants.initial_from, InitialFrom::range);
        const std::uint64_t carry = range_of(kernel, step, initial_binding).offset;
        ASSERT_EQ(carry, carry_place.value_or(carry))
            << "a piece reads the total of the one before";
        done += constants.count;
        const Range total = range_of(kernel, step, total_binding);
        ASSERT_EQ(constants.total_is, TotalIs::combined);
        ASSERT_EQ(total.buffer, call.range(done == call.count ? "total" : "scratch").buffer);
        carry_place = total.offset;
        ASSERT_TRUE(done == call.count || carry_place != carry);
    }
    EXPECT_EQ(done, call.count);
}

TEST(Splitting, MoreThan2To32ElementsFallIntoPiecesThatMeetAndPassTheCarry) {
    for (const DeviceProfile& profile : usual_profiles()) {
        for (const bool reverse : {false, true}) {
            SCOPED_TRACE(to_string(profile));
            const Planned scan(profile, ScanOptions{.reverse = reverse});
            Call call = scan.full_call((1ULL << 32) + (1 << 20) + 3);
            call.ranges["input"].offset = 252;
            call.ranges["output"].offset = (1ULL << 35) + 8;
            ASSERT_TRUE(is_sound(scan, call));
            expect_exact_pieces(scan, call, reverse);
        }
    }
}

/// The plain call's dimensions, and those of every other form that picks a kernel.
std::vector<Call> forms_of(const Planned& planned, std::uint64_t count) {
    const Call plain = planned.call(count);
    const Call dimensions = {{.count = count, .shape = plain.shape, .k = plain.k},
                             plain.segment_count};
    std::vector<Call> forms = {dimensions};
    const auto* scan = std::get_if<ScanOptions>(&planned.options());
    const auto* sort = std::get_if<SortOptions>(&planned.options());
    for (const std::uint64_t inner : {std::uint64_t{2}, count / 2}) {
        if (!plain.shape.empty()) {
            forms.emplace_back(dimensions).shape = {count / inner, inner};
            forms.back().axis = scan != nullptr && scan->monotone ? 1 : 0;
        }
    }
    const auto* reduce = std::get_if<ReduceOptions>(&planned.options());
    if (reduce != nullptr && reduce->strided && reduce->layout == Layout::flat) {
        forms.emplace_back(dimensions).shape = {count};
        forms.back().input_strides = {std::int64_t{2} * verify::elements_of(*reduce).input.bytes()};
    }
    if (sort != nullptr &&
        verify::format_of(sort->type).number == verify::Number::unsigned_integer) {
        forms.emplace_back(dimensions).bits = {0, 8};
    }
    if (plain.k != 0) {
        forms.emplace_back(dimensions).k = count;
        forms.emplace_back(dimensions).k = 1;
    }
    return forms;
}

/// Some aliases take further kernels.
Call with_aliases(Call call, bool in_place) {
    for (const auto& [written, read] :
         {std::pair{"total", "initial"}, {"kept_count", "gpu_count"}, {"run_count", "gpu_count"}}) {
        if (call.ranges.contains(written) && call.ranges.contains(read)) {
            call.ranges[written] = call.ranges[read];
        }
    }
    if (in_place) {
        call.ranges["output"] = call.ranges["input"];
    }
    return call;
}

std::vector<Call> varied_calls(const Planned& planned) {
    const auto* scan = std::get_if<ScanOptions>(&planned.options());
    const bool may_be_in_place =
        scan != nullptr ? scan->in_place : std::holds_alternative<SortOptions>(planned.options());
    std::vector<Call> calls;
    for (std::uint64_t count = 64; count <= std::min<std::uint64_t>(planned.max_count(), 1 << 26);
         count *= 2) {
        for (const std::uint64_t size : {count / 4 * 3, count}) {
            for (const Call& form : forms_of(planned, size)) {
                calls.push_back(with_aliases(planned.with_ranges(form, true), false));
                if (may_be_in_place) {
                    calls.push_back(with_aliases(calls.back(), true));
                }
            }
        }
    }
    return calls;
}

std::vector<std::string> unused_kernels(const Planned& planned) {
    std::set<std::size_t> used;
    for (const Call& call : varied_calls(planned)) {
        for (const Step& step : planned.record(call).notes.steps) {
            used.insert(step.kernel);
        }
    }
    std::vector<std::string> unused;
    const std::vector<KernelNote>& kernels = planned.device().kernels();
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        if (!used.contains(index)) {
            unused.push_back(kernels[index].name);
        }
    }
    return unused;
}

TEST(Creating, CompilesOnlyKernelsThatSomeCallUses) {
    const std::vector<AnyOptions> table = option_table();
    for (const DeviceClass device_class : {DeviceClass::nvidia, DeviceClass::unknown}) {
        for (const Algorithm algorithm :
             {Algorithm::automatic, Algorithm::single_pass, Algorithm::multi_pass}) {
            for (const AnyOptions& options : table) {
                const Planned planned(large_profile(device_class),
                                      with_algorithm(options, algorithm));
                EXPECT_EQ(unused_kernels(planned), std::vector<std::string>{})
                    << verify::to_string(options) << ", algorithm " << static_cast<int>(algorithm)
                    << ", class " << static_cast<int>(device_class);
            }
        }
    }
}

TEST(Creating, CompilesNoSinglePassWhereTheHostForbadeIt) {
    DeviceProfile profile = large_profile(DeviceClass::nvidia);
    profile.capabilities.single_pass = false;
    for (const AnyOptions& options : option_table()) {
        const Planned planned(profile, options);
        for (const KernelNote& kernel : planned.device().kernels()) {
            EXPECT_NE(kernel.parameters.pass, Pass::single_pass) << kernel.name;
            EXPECT_NE(kernel.parameters.pass, Pass::stateless) << kernel.name;
        }
    }
}

TEST(Creating, RefusesAPathThatTheOperationLacks) {
    const FakeDevice fake(large_profile(DeviceClass::nvidia));
    constexpr Layout tensor = Layout::tensor_axis;
    constexpr Algorithm single_pass = Algorithm::single_pass;
    for (const AnyOptions& options : std::vector<AnyOptions>{
             SortOptions{.algorithm = single_pass, .layout = tensor},
             SortOptions{.algorithm = single_pass, .layout = Layout::segments},
             ScanOptions{
                 .type = Type::f32, .algorithm = single_pass, .strided = true, .monotone = true},
             ScanOptions{.type = Type::f32,
             .layout = tensor,
             .algorithm = Algorithm::multi_pass,
             .line_carries = true,
             .monotone = true}}) {
        EXPECT_TRUE(
            refused(create_operation(fake.device(), options), ErrorCode::unsupported, "algorithm"));
    }
}

TEST(Creating, CompilesNoFenceWhereTheDriverHasNone) {
    DeviceProfile profile = large_profile(DeviceClass::apple);
    profile.driver.kind = internal::DriverKind::moltenvk;
    EXPECT_TRUE(refused(Scan::create(FakeDevice(profile).device(),
                                     {.in_place = true, .algorithm = Algorithm::single_pass}),
                        ErrorCode::unsupported, "fence"));
    internal::Tuning tuning = internal::tuning_for(profile);
    tuning.single_pass_use = internal::SinglePassUse::always;
    profile.tuning = &tuning;
    const Planned scan(profile, ScanOptions{.in_place = true});
    for (const KernelNote& kernel : scan.device().kernels()) {
        EXPECT_FALSE(kernel.parameters.pass == Pass::single_pass && kernel.parameters.in_place);
    }
    EXPECT_TRUE(is_sound(scan, with_aliases(scan.full_call(1 << 20), true)));
}

TEST(Dispatches, CountOnFewWorkgroupsAtOnceWhereTheDriverDoesNotTell) {
    DeviceProfile profile = large_profile(DeviceClass::nvidia);
    profile.capabilities.name = "NVIDIA Tegra X1";
    profile.multiprocessors = 0;
    const Planned scan(profile, ScanOptions{});
    for (std::uint64_t count = 1024; count <= 1 << 20; count *= 2) {
        for (const Step& step : scan.record(scan.call(count)).notes.steps) {
            if (scan.device().kernels().at(step.kernel).parameters.pass == Pass::stateless) {
                EXPECT_LE(step.dispatch.workgroups[0], 4);
            }
        }
    }
}

}  // namespace
}  // namespace upsweep::test
