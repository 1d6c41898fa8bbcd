// What `record` and `check` refuse.

#include "refusals.hpp"

#include <set>

namespace upsweep::test {
namespace {

constexpr Range stray = {99, 0, 1 << 20};

/// Whether a call is good without this range.
bool is_optional(const Call& call, const std::string& argument) {
    const bool has_other_results =
        call.ranges.contains("indices") || call.ranges.contains("run_count");
    return argument == "offsets" || argument == "total" ||
           (argument == "output" && has_other_results);
}

void expect_bad_ranges_refused(const Planned& planned, const Call& good,
                               const std::string& argument) {
    const auto expect = [&](const Range& range, ErrorCode code, const char* cause) {
        Call call = good;
        call.ranges[argument] = range;
        EXPECT_TRUE(refused(planned.record(call).status, code, argument + cause))
            << to_string(call);
    };
    const auto [buffer, offset, size] = good.range(argument);
    expect({0, offset, size}, invalid, ": is null");
    if (!is_optional(good, argument)) {
        expect({}, invalid, ": is null");
    }
    expect({buffer, 0, UINT64_MAX}, invalid, ": its size is VK_WHOLE_SIZE");
    expect({buffer, offset, size - 1}, invalid, ": has ");
    const std::uint64_t unit_bytes = good.unit_bytes.at(argument);
    if (unit_bytes != 1) {
        expect({buffer, unit_bytes / 2, size}, invalid, ": offset ");
    }
    expect({buffer, 0 - unit_bytes, size}, too_large, ": its offset");
}

TEST(Ranges, NullShortMisalignedAndOverflowingOnesAreRefused) {
    for (const AnyOptions& options : option_table()) {
        SCOPED_TRACE(verify::to_string(options));
        const Planned planned(card(), options);
        const Call good = planned.full_call(count);
        ASSERT_TRUE(is_sound(planned, good));
        for (const auto& given : good.ranges) {
            expect_bad_ranges_refused(planned, good, given.first);
        }
    }
}

/// What the headers allow: the first may be the second.
bool may_be(const AnyOptions& options, const std::string& written, const std::string& read) {
    const auto* scan = std::get_if<ScanOptions>(&options);
    if ((written == "output" && read == "input") ||
        (written == "payload_output" && read == "payload_input")) {
        return std::holds_alternative<SortOptions>(options) || (scan != nullptr && scan->in_place);
    }
    if (written == "output" && read == "initial") {
        return std::holds_alternative<ReduceOptions>(options);
    }
    const std::set<std::pair<std::string, std::string>> pairs = {
        {"total", "initial"}, {"kept_count", "gpu_count"}, {"run_count", "gpu_count"}};
    return pairs.contains({written, read});
}

void expect_overlaps_judged(const Planned& planned, const std::string& one,
                            const std::string& other) {
    Call call = planned.full_call(count);
    const Range fixed = call.range(other);
    const std::uint64_t past = (fixed.size + 3) / 4 * 4;
    for (const std::uint64_t offset : {std::uint64_t{0}, past - 4, past}) {
        call.ranges[one] = {fixed.buffer, offset, call.range(one).size};
        const bool allowed = offset == past || (!is_written(one) && !is_written(other)) ||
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
                // A custom buffer cannot move to every word, so the other one moves.
                if (one.first != other.first && !one.first.starts_with("custom")) {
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
        {SortOptions{}, "payload_output"},
        {ReduceOptions{}, "indices"},
        {CompactOptions{}, "indices"},
        {SortOptions{}, "indices"},
        {TopKOptions{}, "indices"},
        {TopKOptions{}, "payload_input"},
        {KeyRunsOptions{}, "gpu_count"}};
    for (const auto& row : strays) {
        expect_refusal({card(), row.first}, invalid, row.second,
                       [&row](Call& call) { call.ranges[row.second] = stray; });
        expect_refusal({card(), row.first}, invalid, row.second, [&row](Call& call) {
            call.ranges[row.second] = {0, 0, stray.size};
        });
    }
    const Planned scan(card(), ScanOptions{});
    expect_refusal(scan, invalid, "resets", [](Call& call) { call.resets = {1}; });
    expect_refusal(scan, invalid, "shape", [](Call& call) { call.shape = {count}; });
    expect_refusal(scan, invalid, "axis", [](Call& call) { call.axis = 1; });
    expect_refusal({card(), SortOptions{}}, invalid, "shape",
                   [](Call& call) { call.shape = {count}; });
    for (const AnyOptions& options : std::vector<AnyOptions>{ReduceOptions{}, SortOptions{}}) {
        expect_refusal({card(), options}, invalid, "segments",
                       [](Call& call) { call.segment_count = 1; });
    }
    for (const AnyOptions& options :
         std::vector<AnyOptions>{ScanOptions{.layout = Layout::tensor_axis},
                                 ReduceOptions{.layout = Layout::tensor_axis}}) {
        const Planned dense(card(), options);
        expect_refusal(dense, invalid, "input_strides",
                       [](Call& call) { call.input_strides = {4}; });
        expect_refusal(dense, invalid, "output_strides",
                       [](Call& call) { call.output_strides = {4}; });
    }
    for (const ReduceOptions& options :
         {ReduceOptions{.op = Op::argmax}, {.layout = Layout::segments}}) {
        expect_refusal({card(), options}, invalid, "initial",
                       [](Call& call) { call.ranges["initial"] = stray; });
    }
}

TEST(NarrowSums, FlagsAreNotCountedPastU32Unasked) {
    EXPECT_EQ(Planned(card(), ScanOptions{Type::flag}).max_count(), UINT32_MAX);
    EXPECT_EQ(Planned(card(), ReduceOptions{Type::flag}).max_count(), UINT32_MAX);
    EXPECT_GT(
        Planned(card(), ScanOptions{.type = Type::flag, .output_type = Type::u64}).max_count(),
        UINT32_MAX);
}

constexpr Range four_in = {1, 0, 16};
constexpr Range four_out = {2, 0, 16};

TEST(Arguments, AnAxisOf0NeedsItsLayoutToo) {
    const FakeDevice fake(card());
    const std::array<std::uint64_t, 2> shape = {2, 2};
    const auto expect = [&shape](const auto& operation, auto arguments) {
        arguments.shape = shape;
        EXPECT_TRUE(operation.check(arguments));
        arguments.axis = 0;
        EXPECT_TRUE(refused(operation.check(arguments), invalid, "axis: was given"));
    };
    expect(must(Reduce::create(fake.device())), ReduceArguments{four_in, four_out, 4, stray});
    expect(must(Scan::create(fake.device(), {.strided = true})),
           ScanArguments{four_in, four_out, 4, stray});
}

TEST(Arguments, KMustBeSetIfOnlyTo0) {
    const FakeDevice fake(card());
    const TopK top_k = must(TopK::create(fake.device()));
    TopKArguments arguments = {four_in, four_out, 4, stray};
    EXPECT_TRUE(refused(top_k.check(arguments), invalid, "k: was never set"));
    arguments.k = 0;
    EXPECT_TRUE(top_k.check(arguments));
}

TEST(Segments, MustBeCountedAndMayBeAsManyAsTheQuerySays) {
    const FakeDevice fake(minimal_profile());
    const auto expect = [](const auto& operation, auto arguments) {
        arguments.output.size = arguments.scratch.size = UINT32_MAX;
        arguments.segments.offsets = {3, 0, UINT32_MAX};
        EXPECT_TRUE(refused(operation.check(arguments), invalid, "segments.count: was never set"));
        arguments.segments.count = 0;
        EXPECT_TRUE(operation.check(arguments));
        arguments.segments.count = operation.max_segments();
        EXPECT_TRUE(operation.check(arguments));
        ++arguments.segments.count;
        EXPECT_TRUE(refused(operation.check(arguments), too_large, "max_segments()"));
    };
    expect(must(Reduce::create(
               fake.device(),
               {.type = Type::u32, .output_type = Type::u64, .layout = Layout::segments})),
           ReduceArguments{four_in, four_out, 4, stray});
    expect(must(Sort::create(fake.device(), {.layout = Layout::segments})),
           SortArguments{four_in, four_out, 4, stray});
    EXPECT_EQ(must(Reduce::create(fake.device())).max_segments(), 0);
    EXPECT_EQ(must(Sort::create(fake.device())).max_segments(), 0);
}

template <typename List>
constexpr bool takes_zero_and_a_number = requires(List list) {
    list = {0, 50};
};
static_assert(takes_zero_and_a_number<std::vector<std::uint64_t>> &&
              !takes_zero_and_a_number<decltype(ScanArguments::resets)>);

template <typename Arguments, typename Buffer>
constexpr bool takes_buffers = requires(Buffer buffer) {
    Arguments{buffer, buffer, count, buffer};
};
static_assert(takes_buffers<ScanArguments, Range> && !takes_buffers<ScanArguments, std::uint32_t> &&
              !takes_buffers<SortArguments, std::uint32_t>);

TEST(Resets, UnsortedOrPastTheCountAreRefused) {
    const Planned scan(card(), ScanOptions{.type = Type::u64, .layout = Layout::reset_list});
    expect_refusal(scan, invalid, "resets", [](Call& call) { call.resets = {1, 5, 4, 9}; });
    expect_refusal(scan, invalid, "resets", [](Call& call) { call.resets = {1, count + 1}; });
}

TEST(Shapes, ThatDoNotMatchAreRefused) {
    constexpr Layout tensor = Layout::tensor_axis;
    const std::vector<AnyOptions> with_axes = {ScanOptions{.layout = tensor},
                                               ReduceOptions{.layout = tensor}};
    for (const AnyOptions& options : with_axes) {
        const Planned planned(minimal_profile(), options);
        for (const std::int32_t axis : {1, -2, INT32_MIN}) {
            expect_refusal(planned, invalid, "axis", [axis](Call& call) { call.axis = axis; });
        }
        expect_refusal(planned, invalid, "axis", [](Call& call) { call.shape = {}; });
    }
    for (const AnyOptions& options : std::vector<AnyOptions>{
             with_axes[0], with_axes[1], SortOptions{.layout = tensor}, TopKOptions{}}) {
        const Planned planned(minimal_profile(), options);
        expect_refusal(planned, invalid, "shape", [](Call& call) { call.shape = {count, 2}; });
        // This product wraps around to the count.
        expect_refusal(planned, too_large, "shape", [](Call& call) {
            call.shape = {2, (1ULL << 63) + count / 2};
        });
    }
    expect_refusal({card(), ScanOptions{.type = Type::f32, .layout = tensor, .monotone = true}},
                   unsupported, "axis", [](Call& call) {
                       call.shape = {count / 2, 2};
                   });
    expect_refusal({card(), TopKOptions{}}, invalid, "k", [](Call& call) {
        call.shape = {count / 8, 8};
    });
}

TEST(Strides, NegativeMisalignedOrOverlappingOnesAreRefused) {
    using List = std::vector<std::int64_t>;
    constexpr Layout tensor = Layout::tensor_axis;
    const Planned scan(card(), ScanOptions{.layout = tensor, .in_place = true, .strided = true});
    const Planned reduce(card(), ReduceOptions{.layout = tensor, .strided = true});
    const auto expect = [](const Planned& planned, ErrorCode code, const char* argument,
                           const List& input, const List& output) {
        expect_refusal(planned, code, argument, [&](Call& call) {
            call.shape = {count / 10, 10};
            call.input_strides = input;
            call.output_strides = output;
        });
    };
    for (const Planned* planned : {&scan, &reduce}) {
        for (const List& input : {List{40, -4}, {42, 4}, {40}, {40, 4, 4}}) {
            expect(*planned, invalid, "input_strides", input, {});
        }
        expect(*planned, too_large, "input_strides", {INT64_MAX / 4096 * 4, 4}, {});
        expect(*planned, invalid, "input", {44, 4}, {});
    }
    for (const List& output : {List{0, 4}, {36, 4}, {4, 4}, {-40, 4}}) {
        expect(scan, invalid, "output_strides", {}, output);
    }
    expect(reduce, invalid, "output_strides", {}, {0});
    expect_refusal(scan, invalid, "output_strides", [](Call& call) {
        call.ranges["output"] = call.ranges["input"];
        call.shape = {count / 10, 10};
        call.output_strides = {4, count / 10 * 4};
    });
}

TEST(Segments, MoreThanFitABindingAreRefused) {
    for (const AnyOptions& options : std::vector<AnyOptions>{
             ReduceOptions{.layout = Layout::segments}, SortOptions{.layout = Layout::segments}}) {
        const Planned planned(minimal_profile(), options);
        for (const std::uint64_t segments :
             {planned.limits().max_binding_bytes / 4, std::uint64_t{1} << 32, UINT64_MAX}) {
            Call call = planned.call(count);
            call.segment_count = segments;
            EXPECT_TRUE(refused(planned.record(call).status, too_large, "segments"));
        }
    }
}

TEST(Compactions, TakeAShortOutputOnlyWithACapacity) {
    const Planned compact(card(), CompactOptions{.indices = true});
    Call call = compact.with_ranges({{.count = count, .capacity = 10}}, false);
    EXPECT_TRUE(is_sound(compact, call));
    for (const std::optional<std::uint64_t> capacity : {std::optional<std::uint64_t>(), {11}}) {
        call.capacity = capacity;
        EXPECT_TRUE(refused(compact.record(call).status, invalid, "output: has 40 bytes"));
    }
}

TEST(Bits, EmptyOutsideTheKeyOrOfASignedKeyAreRefused) {
    for (const auto& row : std::initializer_list<std::pair<Type, BitRange>>{{Type::u32, {8, 8}},
                                                                            {Type::u32, {9, 8}},
                                                                            {Type::u32, {0, 33}},
                                                                            {Type::u64, {0, 65}},
                                                                            {Type::i32, {0, 8}},
                                                                            {Type::f32, {0, 8}},
                                                                            {Type::u8, {0, 9}},
                                                                            {Type::f16, {0, 8}}}) {
        for (const AnyOptions& options : std::vector<AnyOptions>{
                 SortOptions{row.first}, TopKOptions{row.first}, KeyRunsOptions{row.first}}) {
            expect_refusal({card(), options}, invalid, "bits",
                           [&row](Call& call) { call.bits = row.second; });
        }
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
    Encoder full = device.encoder(notes, 0);
    EXPECT_TRUE(refused(reduce.record(full, arguments), ErrorCode::out_of_memory, "no room"));
    EXPECT_EQ(notes.steps.size() + notes.barriers_after + notes.closed, 0);
}

}  // namespace
}  // namespace upsweep::test
