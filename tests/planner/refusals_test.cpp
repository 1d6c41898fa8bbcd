#include <set>

#include "audit.hpp"
#include "support/results.hpp"
#include "tag_stream.hpp"

namespace upsweep::test {
namespace {

constexpr auto invalid = ErrorCode::invalid_argument;
constexpr auto too_large = ErrorCode::too_large;
constexpr auto unsupported = ErrorCode::unsupported;
constexpr std::uint64_t count = 50'000;
constexpr Range stray = {99, 0, 1 << 20};

const internal::DeviceProfile& card() {
    static const auto profile = large_profile(internal::DeviceClass::nvidia);
    return profile;
}

/// Spoils a good call, and expects a refusal that begins with the argument's name.
template <typename Spoil>
void expect_refusal(const Planned& planned, ErrorCode code, const std::string& argument,
                    const Spoil& spoil) {
    Call call = planned.call(count);
    ASSERT_TRUE(is_sound(planned, call));
    spoil(call);
    EXPECT_TRUE(refused(planned.record(call).status, code, argument + ": ")) << to_string(call);
}

TEST(Ranges, NullShortMisalignedAndOverflowingOnesAreRefused) {
    for (const AnyOptions& options : option_table()) {
        const Planned planned(card(), options);
        const Call good = planned.full_call(count);
        ASSERT_TRUE(is_sound(planned, good));
        for (const auto& given : good.ranges) {
            const auto refuses = [&](const Range& range, ErrorCode code, const char* cause) {
                Call call = good;
                call.ranges[given.first] = range;
                return refused(planned.record(call).status, code, given.first + cause);
            };
            const auto [buffer, offset, size] = given.second;
            EXPECT_TRUE(given.first == "total" || refuses({}, invalid, ": is null"));
            EXPECT_TRUE(refuses({0, offset, size}, invalid, ": is null"));
            EXPECT_TRUE(refuses({buffer, 0, UINT64_MAX}, invalid, ": its size is VK_WHOLE_SIZE"));
            EXPECT_TRUE(refuses({buffer, offset, size - 1}, invalid, ": has "));
            EXPECT_TRUE(refuses({buffer, 2, size}, invalid, ": offset 2"));
            EXPECT_TRUE(refuses({buffer, UINT64_MAX - 3, size}, too_large, ": its offset"));
        }
    }
}

/// What the headers allow: the first may be the second.
bool may_be(const AnyOptions& options, const std::string& written, const std::string& read) {
    const auto* scan = std::get_if<ScanOptions>(&options);
    if (written == "output" && read == "input") {
        return std::holds_alternative<SortOptions>(options) || (scan != nullptr && scan->in_place);
    }
    if (written == "output" && read == "initial") {
        return std::holds_alternative<ReduceOptions>(options);
    }
    const std::set<std::pair<std::string, std::string>> pairs = {
        {"total", "initial"}, {"kept_count", "gpu_count"}, {"payload_output", "payload_input"}};
    return pairs.contains({written, read});
}

void expect_overlaps_judged(const Planned& planned, const std::string& one,
                            const std::string& other) {
    Call call = planned.full_call(count);
    const Range fixed = call.range(other);
    for (const std::uint64_t offset : {std::uint64_t{0}, fixed.size - 4, fixed.size}) {
        call.ranges[one] = {fixed.buffer, offset, call.range(one).size};
        const bool allowed = offset == fixed.size || (!is_written(one) && !is_written(other)) ||
                             (offset == 0 && (may_be(planned.options(), one, other) ||
                                              may_be(planned.options(), other, one)));
        const Result<void> status = planned.record(call).status;
        if (allowed) {
            EXPECT_TRUE(status) << to_string(call);
        } else {
            EXPECT_TRUE(refused(status, invalid, one)) << to_string(call);
            EXPECT_TRUE(refused(status, invalid, other)) << to_string(call);
        }
    }
}

TEST(Ranges, OverlapOnlyAsTheHeadersAllow) {
    for (const AnyOptions& options : option_table()) {
        const Planned planned(card(), options);
        const Call call = planned.full_call(count);
        for (const auto& one : call.ranges) {
            for (const auto& other : call.ranges) {
                if (one.first != other.first) {
                    expect_overlaps_judged(planned, one.first, other.first);
                }
            }
        }
    }
}

TEST(Counts, PastTheLimitAreRefusedBeforeTheirSizesCanOverflow) {
    for (const AnyOptions& options : option_table()) {
        const Planned planned(minimal_profile(), options);
        for (const std::uint64_t huge :
             {planned.max_count() + 1, (std::uint64_t{1} << 62) + 1, UINT64_MAX}) {
            expect_refusal(planned, too_large, "count", [huge](Call& call) { call.count = huge; });
        }
    }
}

TEST(Arguments, ThatTheOptionsDoNotCallForAreRefused) {
    const std::vector<std::pair<AnyOptions, std::string>> strays = {
        {ScanOptions{}, "heads"},
        {ScanOptions{}, "gpu_count"},
        {ScanOptions{.layout = Layout::tensor_axis}, "initial"},
        {ScanOptions{.layout = Layout::tensor_axis}, "total"},
        {ReduceOptions{}, "gpu_count"},
        {CompactOptions{}, "gpu_count"},
        {CompactOptions{.keep = Keep::equal}, "flags"},
        {SortOptions{}, "gpu_count"},
        {SortOptions{}, "payload_input"},
        {SortOptions{}, "payload_output"}};
    for (const auto& row : strays) {
        expect_refusal({card(), row.first}, invalid, row.second,
                       [&row](Call& call) { call.ranges[row.second] = stray; });
    }
    const Planned scan(card(), ScanOptions{});
    expect_refusal(scan, invalid, "resets", [](Call& call) { call.resets = {1}; });
    expect_refusal(scan, invalid, "shape", [](Call& call) { call.shape = {count}; });
}

TEST(Values, OfTheWrongSizeAreRefused) {
    const auto give_u64 = [](Call& call) { call.value = Value(std::uint64_t{1}); };
    expect_refusal({card(), ScanOptions{}}, invalid, "initial", give_u64);
    expect_refusal({card(), ReduceOptions{.type = Type::vec4}}, invalid, "initial", give_u64);
    expect_refusal({card(), CompactOptions{}}, invalid, "operand", give_u64);
    const Planned compare(card(), CompactOptions{.keep = Keep::less});
    expect_refusal(compare, invalid, "operand", give_u64);
    expect_refusal(compare, invalid, "operand", [](Call& call) { call.value = {}; });
}

template <typename List>
constexpr bool takes_zero_and_a_number = requires(List list) {
    list = {0, 50};
};
static_assert(takes_zero_and_a_number<std::vector<std::uint64_t>> &&
              !takes_zero_and_a_number<decltype(ScanArguments::resets)>);

TEST(Resets, UnsortedOrPastTheCountAreRefused) {
    const Planned scan(card(), ScanOptions{.type = Type::u64, .layout = Layout::reset_list});
    expect_refusal(scan, invalid, "resets", [](Call& call) { call.resets = {1, 5, 4, 9}; });
    expect_refusal(scan, invalid, "resets", [](Call& call) { call.resets = {1, count + 1}; });
}

TEST(Shapes, ThatDoNotMatchOrFitAreRefused) {
    const Planned scan(minimal_profile(), ScanOptions{.layout = Layout::tensor_axis});
    expect_refusal(scan, invalid, "axis", [](Call& call) { call.axis = 1; });
    expect_refusal(scan, invalid, "axis", [](Call& call) { call.axis = -2; });
    expect_refusal(scan, invalid, "axis", [](Call& call) { call.axis = INT32_MIN; });
    expect_refusal(scan, invalid, "axis", [](Call& call) { call.shape = {}; });
    expect_refusal(scan, invalid, "shape", [](Call& call) { call.shape = {count, 2}; });
    // This product wraps around to the count.
    expect_refusal(scan, too_large, "shape", [](Call& call) {
        call.shape = {2, (1ULL << 63) + count / 2};
    });
    expect_refusal(scan, too_large, "shape", [&scan](Call& call) {
        call = scan.call(1 << 23);
        call.shape = {1 << 22, 2};
    });
}

TEST(Bits, EmptyOutsideTheKeyOrOfASignedKeyAreRefused) {
    for (const auto& row : std::initializer_list<std::pair<Type, BitRange>>{{Type::u32, {8, 8}},
                                                                            {Type::u32, {9, 8}},
                                                                            {Type::u32, {0, 33}},
                                                                            {Type::u64, {0, 65}},
                                                                            {Type::i32, {0, 8}},
                                                                            {Type::f32, {0, 8}}}) {
        expect_refusal({card(), SortOptions{.type = row.first}}, invalid, "bits",
                       [&row](Call& call) { call.bits = row.second; });
    }
}

TEST(Encoders, OfAnotherDeviceOrWithNoRoomGetNoCommand) {
    const FakeDevice device(card());
    const Reduce reduce = must(Reduce::create(device.device()));
    const ReduceArguments arguments = {{1, 0, 4 * count}, {2, 0, 4}, count, stray};
    const FakeDevice other(card());
    Notes notes;
    Encoder foreign = other.encoder(notes);
    EXPECT_TRUE(refused(reduce.record(foreign, arguments), invalid, "encoder: "));
    Encoder full = device.encoder(notes, 1);
    EXPECT_TRUE(refused(reduce.record(full, arguments), ErrorCode::out_of_memory, "no room"));
    EXPECT_EQ(notes.steps.size() + notes.barriers_after + notes.closed, 0);
}

TEST(Options, ThatClashOrNeedAMissingFeatureAreRefusedWithNothingCompiled) {
    const CustomOperator& lifted = tag_stream();
    const CustomOperator too_wide = {17, 17, lifted.shaders, internal::kernel_stamp()};
    const CustomOperator without_shaders = {2, 2, {}, internal::kernel_stamp()};
    const CustomOperator stale = {2, 2, lifted.shaders};
    constexpr auto single_pass = Algorithm::single_pass;
    const std::vector<std::tuple<AnyOptions, ErrorCode, std::string>> rows = {
        {ScanOptions{.type = Type::f64}, unsupported, "type"},
        {ReduceOptions{.type = Type::f64}, unsupported, "type"},
        {ScanOptions{.type = static_cast<Type>(99)}, invalid, "type"},
        {ScanOptions{.op = Op::affine2d}, invalid, "op"},
        {ScanOptions{.layout = Layout::head_flags, .reverse = true}, unsupported, "reverse"},
        {ScanOptions{.layout = Layout::reset_list, .reverse = true}, unsupported, "reverse"},
        {ScanOptions{.layout = Layout::reset_list, .gpu_count = true}, unsupported, "gpu_count"},
        {ScanOptions{.layout = Layout::tensor_axis, .gpu_count = true}, unsupported, "gpu_count"},
        {ScanOptions{.reverse = true, .gpu_count = true}, unsupported, "gpu_count"},
        {ScanOptions{.reproducible = true}, unsupported, "reproducible"},
        {ScanOptions{.custom = &lifted, .in_place = true}, unsupported, "in_place"},
        {ScanOptions{.op = Op::max, .custom = &lifted}, invalid, "custom"},
        {ScanOptions{.custom = &too_wide}, invalid, "custom"},
        {ScanOptions{.custom = &without_shaders}, invalid, "shader"},
        {ScanOptions{.custom = &stale}, invalid, "custom"},
        {ScanOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {CompactOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {SortOptions{.algorithm = single_pass}, unsupported, "algorithm"},
        {SortOptions{.algorithm = Algorithm::one_workgroup}, unsupported, "algorithm"},
        {CompactOptions{.element_words = 0}, invalid, "element_words"},
        {CompactOptions{.element_words = 17}, invalid, "element_words"},
        {CompactOptions{.keep = Keep::less, .element_words = 2}, unsupported, "element_words"},
        {CompactOptions{.type = Type::u64, .keep = Keep::less}, unsupported, "type"},
        {SortOptions{.type = Type::uvec4}, unsupported, "type"},
        {SortOptions{.payload_words = 17}, invalid, "payload_words"}};
    for (const auto& [options, code, name] : rows) {
        const FakeDevice device(minimal_profile());
        EXPECT_TRUE(refused(create_operation(device.device(), options), code, name + ": "));
        EXPECT_TRUE(device.kernels().empty()) << name;
    }
}

TEST(Creating, PassesOnTheFailureOfAnyKernel) {
    for (const AnyOptions& options : option_table()) {
        const std::size_t kernels = Planned(card(), options).device().kernels().size();
        ASSERT_GT(kernels, 0);
        for (std::size_t most = 0; most < kernels; ++most) {
            FakeDevice device(card());
            device.limit_kernels(most);
            EXPECT_TRUE(refused(create_operation(device.device(), options),
                                ErrorCode::out_of_memory, "no room"));
        }
    }
}

}  // namespace
}  // namespace upsweep::test
