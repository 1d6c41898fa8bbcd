// What the C API adds to the C++ one: handles, errors, growing structs, and each field's way in.

#include <thread>

#include "c_host.hpp"
#include "upsweep/internal/c_api.hpp"

struct GrownOptions {
    std::uint32_t struct_size;
    std::uint32_t first;
    std::uint64_t added;
};

namespace upsweep::internal::c {
UPSWEEP_FIRST_ENDED_WITH(GrownOptions, first);
}  // namespace upsweep::internal::c

namespace upsweep::test {
namespace {

/// No backend takes part in converting a struct, so these run on one API.
using CStructs = CApi;

TEST_P(CStructs, ScansInEachLayout) {
    const std::uint64_t reset = 3;
    EXPECT_EQ(scan_with([](auto& options) { options.layout = UPSWEEP_LAYOUT_RESET_LIST; },
                        [&](auto& arguments) {
                            arguments.resets = &reset;
                            arguments.reset_count = 1;
                        }),
              (Words{1, 3, 6, 4}));
    EXPECT_EQ(scan_with(
                  [](auto& options) {
                      options.layout = UPSWEEP_LAYOUT_HEAD_FLAGS;
                      options.op = UPSWEEP_OP_MUL;
                  },
                  [](auto& arguments) {
                      arguments.heads = upload({0, 0, 1, 0});
                  }),
              (Words{1, 2, 3, 12}));
    const std::vector<std::uint64_t> shape = {1, 2, 2};
    EXPECT_EQ(scan_with(
                  [](auto& options) {
                      options.layout = UPSWEEP_LAYOUT_TENSOR_AXIS;
                      options.reverse = 1;
                  },
                  [&](auto& arguments) {
                      arguments.shape = shape.data();
                      arguments.rank = 3;
                      arguments.axis = -2;
                  }),
              (Words{4, 6, 3, 4}));
    EXPECT_EQ(
        scan_with([](auto& options) { options.custom = test_host_xor_operator(); }, [](auto&) {}),
        (Words{1, 3, 0, 4}));
}

TEST_P(CStructs, ScansOnOneWorkgroupWithoutScratch) {
    const auto choose = [](auto& options) { options.algorithm = UPSWEEP_ALGORITHM_ONE_WORKGROUP; };
    EXPECT_EQ(scan_with(choose, [](auto& /*arguments*/) {}), (Words{1, 3, 6, 10}));
    EXPECT_EQ(upsweep_scan_scratch_size(create_scan(choose).get(), 65'536), 0);
}

TEST_P(CStructs, CompactsWideElementsByFlagsUpToAGpuCount) {
    for (const auto& [type, words] : {std::pair{UPSWEEP_TYPE_U32, 2U},
                                      {UPSWEEP_TYPE_F32, 2U},
                                      {UPSWEEP_TYPE_I64, 0U},
                                      {UPSWEEP_TYPE_F64, 1U}}) {
        auto options = make<upsweep_compact_options>();
        options.type = type;
        options.element_words = words;
        options.gpu_count = 1;
        upsweep_compact* compact = nullptr;
        ok(upsweep_compact_create(device, &options, &compact));
        const Owned<upsweep_compact> owner(compact, upsweep_compact_destroy);
        auto arguments = make<upsweep_compact_arguments>();
        arguments.input = upload({1, 2, 3, 4, 5, 6});
        arguments.output = upload(Words(6));
        arguments.count = 3;
        arguments.scratch = test_host_upload(nullptr, upsweep_compact_scratch_size(compact, 3));
        arguments.flags = upload({0, 7, 1});
        arguments.kept_count = arguments.gpu_count = upload({2});
        run([&] { return upsweep_compact_record(compact, encoder, &arguments); });
        EXPECT_EQ(download(arguments.output), (Words{3, 4, 0, 0, 0, 0})) << "type " << type;
        EXPECT_EQ(download(arguments.kept_count), Words{1}) << "type " << type;
    }
}

TEST_P(CStructs, SortsByTheWholeKeyWhenNoBitsAreGiven) {
    auto options = make<upsweep_sort_options>();
    options.type = UPSWEEP_TYPE_I32;
    options.gpu_count = 1;
    upsweep_sort* sort = nullptr;
    ok(upsweep_sort_create(device, &options, &sort));
    const Owned<upsweep_sort> owner(sort, upsweep_sort_destroy);
    auto arguments = make<upsweep_sort_arguments>();
    arguments.input = arguments.output = upload({5, 0xFFFFFFFF, 2, 0});
    arguments.count = 4;
    arguments.scratch = test_host_upload(nullptr, upsweep_sort_scratch_size(sort, 4));
    arguments.gpu_count = upload({3});
    run([&] { return upsweep_sort_record(sort, encoder, &arguments); });
    EXPECT_EQ(download(arguments.output), (Words{0xFFFFFFFF, 2, 5, 0}));
}

TEST_P(CStructs, TakesANewerStructUnlessItSetsANewField) {
    struct {
        upsweep_scan_options known;
        std::uint64_t added;
    } newer = {};
    newer.known.struct_size = sizeof(newer);
    EXPECT_EQ(try_create(newer.known), UPSWEEP_OK);
    newer.added = std::uint64_t{1} << 63;
    EXPECT_TRUE(fails(try_create(newer.known), UPSWEEP_ERROR_UNSUPPORTED, "newer version"));
    for (const std::uint32_t size : {0U, 8U, 0xCCCCCCCCU}) {
        newer.known.struct_size = size;
        EXPECT_TRUE(invalid(try_create(newer.known), "struct_size"));
    }
}

TEST_P(CApi, RefusesOptionsByName) {
    using Options = upsweep_scan_options;
    for (const auto& [name, field] : {std::pair{"type: 99", &Options::type},
                                      {"kind: 99", &Options::kind},
                                      {"op: 99", &Options::op},
                                      {"layout: 99", &Options::layout},
                                      {"algorithm: 99", &Options::algorithm}}) {
        auto options = make<Options>();
        options.*field = 99;
        EXPECT_TRUE(invalid(try_create(options), name));
    }
    EXPECT_TRUE(fails(try_create(make<Options>([](auto& options) { options.reproducible = 1; })),
                      UPSWEEP_ERROR_UNSUPPORTED, "reproducible"));
    EXPECT_TRUE(fails(try_create(make<Options>([](auto& options) {
                          options.algorithm = UPSWEEP_ALGORITHM_SINGLE_PASS;
                      })),
                      UPSWEEP_ERROR_UNSUPPORTED, "single"));
    upsweep_device* other = device;
    EXPECT_TRUE(
        invalid(attach(on_vulkan() ? UPSWEEP_ATTACH_NO_STATE_RESTORE : 16, &other), "flags"));
    EXPECT_EQ(other, nullptr);
}

TEST_P(CStructs, RefusesArgumentsThatOnlyCCanGive) {
    const auto scan = create_scan([](auto&) {});
    const auto check = [&](const std::function<void(upsweep_scan_arguments&)>& fill) {
        const auto arguments = make(fill);
        return upsweep_scan_check(scan.get(), &arguments);
    };
    const std::uint32_t word = 1;
    EXPECT_EQ(check([](auto&) {}), UPSWEEP_OK);
    EXPECT_TRUE(invalid(check([](auto& given) { given.reset_count = 2; }), "resets: is null"));
    EXPECT_TRUE(invalid(check([](auto& given) { given.rank = 2; }), "shape: is null"));
    EXPECT_TRUE(
        invalid(check([](auto& given) { given.initial.value.bytes = 4; }), "initial: needs both"));
    EXPECT_TRUE(invalid(check([&](auto& given) { given.initial.value.data = &word; }),
                        "initial: needs both"));
    EXPECT_TRUE(invalid(check([&](auto& given) {
                            given.initial = {{&word, 4}, upload({1})};
                        }),
                        "a value and a range"));
}

TEST_P(CStructs, RefusesAValueWhoseSwitchIsOff) {
    auto options = make<upsweep_scan_options>();
    options.output_type = UPSWEEP_TYPE_U64;
    EXPECT_TRUE(invalid(try_create(options), "output_type: is set, and has_output_type is not"));
    options.has_output_type = 1;
    options.output_type = 99;
    EXPECT_TRUE(invalid(try_create(options), "output_type: 99"));
}

TEST_P(CStructs, WritesNothingWithACapacityOfZero) {
    auto options = make<upsweep_compact_options>();
    options.element_words = 2;
    options.gpu_count = 1;
    upsweep_compact* compact = nullptr;
    ok(upsweep_compact_create(device, &options, &compact));
    const Owned<upsweep_compact> owner(compact, upsweep_compact_destroy);
    auto arguments = make<upsweep_compact_arguments>();
    arguments.input = upload({1, 2, 3, 4});
    arguments.output = upload({9, 9, 9, 9});
    arguments.count = 2;
    arguments.scratch = test_host_upload(nullptr, upsweep_compact_scratch_size(compact, 2));
    arguments.flags = upload({0, 1});
    arguments.kept_count = arguments.gpu_count = upload({2});
    arguments.capacity = 1;
    EXPECT_TRUE(invalid(upsweep_compact_check(compact, &arguments), "has_capacity is not"));
    arguments.capacity = 0;
    arguments.has_capacity = 1;
    run([&] { return upsweep_compact_record(compact, encoder, &arguments); });
    EXPECT_EQ(download(arguments.output), (Words{9, 9, 9, 9}));
    EXPECT_EQ(download(arguments.kept_count), Words{1});
}

TEST_P(CStructs, RefusesAReductionsAxisAndStridesThatNoShapeHas) {
    const auto options = make<upsweep_reduce_options>();
    upsweep_reduce* reduce = nullptr;
    ok(upsweep_reduce_create(device, &options, &reduce));
    const Owned<upsweep_reduce> owner(reduce, upsweep_reduce_destroy);
    auto arguments = make<upsweep_reduce_arguments>();
    arguments.axis = std::int64_t{1} << 32;
    EXPECT_TRUE(invalid(upsweep_reduce_check(reduce, &arguments), "axis: 4294967296"));
    const std::int64_t stride = 4;
    arguments.axis = 0;
    arguments.output_strides = &stride;
    EXPECT_TRUE(invalid(upsweep_reduce_check(reduce, &arguments), "output_strides: need a shape"));
}

TEST_P(CStructs, WrapsANarrowSumOnlyWithAnOutputType) {
    auto options = make<upsweep_scan_options>();
    options.type = UPSWEEP_TYPE_U8;
    options.algorithm = UPSWEEP_ALGORITHM_ONE_WORKGROUP;
    EXPECT_TRUE(invalid(try_create(options), "output_type: sums of u8"));
    options.has_output_type = 1;
    options.output_type = UPSWEEP_TYPE_U8;
    EXPECT_EQ(try_create(options), UPSWEEP_OK);
}

TEST_P(CStructs, TakesFromNoSegmentsToAsManyAsTheQuerySays) {
    auto options = make<upsweep_reduce_options>();
    options.layout = UPSWEEP_LAYOUT_SEGMENTS;
    upsweep_reduce* reduce = nullptr;
    ok(upsweep_reduce_create(device, &options, &reduce));
    const Owned<upsweep_reduce> owner(reduce, upsweep_reduce_destroy);
    auto arguments = make<upsweep_reduce_arguments>();
    EXPECT_EQ(upsweep_reduce_check(reduce, &arguments), UPSWEEP_OK);
    arguments.output = {1, 0, UINT64_MAX / 2};
    arguments.segments = {{2, 0, UINT64_MAX / 2}, upsweep_reduce_max_segments(reduce)};
    EXPECT_EQ(upsweep_reduce_check(reduce, &arguments), UPSWEEP_OK);
    ++arguments.segments.count;
    EXPECT_TRUE(
        fails(upsweep_reduce_check(reduce, &arguments), UPSWEEP_ERROR_TOO_LARGE, "segments"));
    EXPECT_EQ(upsweep_reduce_max_segments(nullptr), 0);
    EXPECT_EQ(upsweep_sort_max_segments(nullptr), 0);
}

TEST_P(CStructs, GivesEachWorkgroupOneItemByDefault) {
    const auto options = make<upsweep_dispatch_size_options>();
    upsweep_dispatch_size* size = nullptr;
    ok(upsweep_dispatch_size_create(device, &options, &size));
    const Owned<upsweep_dispatch_size> owner(size, upsweep_dispatch_size_destroy);
    const upsweep_dispatch_size_arguments arguments = {sizeof(arguments), upload({7}),
                                                       upload({9, 9, 9}), 100};
    run([&] { return upsweep_dispatch_size_record(size, encoder, &arguments); });
    EXPECT_EQ(download(arguments.output), (Words{7, 1, 1}));
}

TEST_P(CStructs, RefusesNullPointers) {
    const auto scan = create_scan([](auto&) {});
    const auto options = make<upsweep_scan_options>();
    const auto arguments = make<upsweep_scan_arguments>();
    upsweep_scan* made = nullptr;
    upsweep_device* attached = nullptr;
    upsweep_encoder* second = encoder;
    EXPECT_TRUE(invalid(upsweep_scan_create(nullptr, &options, &made), "device: is null"));
    EXPECT_TRUE(invalid(upsweep_scan_create(device, nullptr, &made), "options: is null"));
    EXPECT_TRUE(invalid(upsweep_scan_create(device, &options, nullptr), "scan: is null"));
    EXPECT_TRUE(invalid(upsweep_scan_check(scan.get(), nullptr), "arguments: is null"));
    EXPECT_TRUE(invalid(upsweep_scan_record(nullptr, encoder, &arguments), "scan: is null"));
    EXPECT_TRUE(invalid(upsweep_scan_record(scan.get(), nullptr, &arguments), "encoder: is null"));
    EXPECT_TRUE(invalid(upsweep_gl_attach(nullptr, &attached), "info: is null"));
    EXPECT_TRUE(invalid(upsweep_encoder_create(nullptr, &second), "device: is null"));
    EXPECT_EQ(second, nullptr);
    const auto no_loader = make<upsweep_gl_attach_info>();
    EXPECT_TRUE(invalid(upsweep_gl_attach(&no_loader, &attached), "get_proc_address"));
    EXPECT_TRUE(invalid(upsweep_encoder_barrier(nullptr), "encoder: is null"));
    EXPECT_EQ(upsweep_scan_max_count(nullptr), 0U);
}

TEST_P(CApi, RefusesAHandleOfTheOtherBackend) {
    if (on_vulkan()) {
        EXPECT_TRUE(invalid(upsweep_gl_abandon(device), "Vulkan"));
    } else {
        EXPECT_TRUE(invalid(upsweep_vulkan_release(encoder, 1), "GL"));
    }
}

TEST_P(CApi, ReportsTheCapabilitiesOfItsDevice) {
    struct {
        upsweep_capabilities known;
        std::uint64_t added;
    } newer = {make<upsweep_capabilities>(), 7};
    newer.known.struct_size = sizeof newer;
    ok(upsweep_device_capabilities(device, &newer.known));
    EXPECT_EQ(newer.added, 0U);

    const auto numbers = [](const auto& of) {
        return std::vector<std::uint64_t>{static_cast<std::uint64_t>(of.api),
                                          of.max_binding_bytes,
                                          of.max_invocations,
                                          of.max_shared_bytes,
                                          of.max_storage_buffers,
                                          of.max_workgroups,
                                          of.offset_alignment,
                                          of.subgroup_size,
                                          of.f64,
                                          of.single_pass};
    };
    EXPECT_EQ(numbers(newer.known), numbers(device->get().capabilities()));
    EXPECT_EQ(newer.known.struct_size, sizeof newer);
    EXPECT_EQ(upsweep_device_name(device), device->get().capabilities().name);

    upsweep_capabilities unsized = {};
    EXPECT_TRUE(invalid(upsweep_device_capabilities(device, &unsized), "struct_size"));
    EXPECT_TRUE(invalid(upsweep_device_capabilities(device, nullptr), "capabilities: is null"));
    EXPECT_TRUE(invalid(upsweep_device_capabilities(nullptr, &newer.known), "device: is null"));
}

TEST(CLoader, IsOneOfTheTwoKinds) {
    auto info = make<upsweep_gl_attach_info>();
    info.get_proc_address = test_host_gl_loader;
    info.get_proc_address_with_user = [](void* /*user*/, const char* name) {
        return test_host_gl_loader(name);
    };
    upsweep_device* device = nullptr;
    EXPECT_TRUE(invalid(upsweep_gl_attach(&info, &device), "get_proc_address_with_user: "));
}

TEST(CStructGrowth, FieldsThatAnOlderCallerLacksAreZero) {
    const GrownOptions older = {8, 5, 7};
    const auto copy = internal::c::read("options", &older);
    ASSERT_TRUE(copy);
    EXPECT_EQ(copy->first, 5U);
    EXPECT_EQ(copy->added, 0U);
}

TEST(CErrors, BelongToTheirThread) {
    EXPECT_TRUE(invalid(upsweep_gl_abandon(nullptr), "device"));
    std::thread([] {
        EXPECT_STREQ(upsweep_last_error(), "");
        EXPECT_TRUE(invalid(upsweep_encoder_barrier(nullptr), "encoder"));
    }).join();
    EXPECT_STREQ(upsweep_last_error(), "device: is null");
}

INSTANTIATE_TEST_SUITE_P(Apis, CApi, testing::ValuesIn(api_targets()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Apis, CStructs, testing::Values(api_targets().back()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace upsweep::test
