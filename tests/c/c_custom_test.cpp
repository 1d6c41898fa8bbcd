// The host's own loads and stores, histograms and scans by offsets, from C.

#include <array>

#include "c_host.hpp"
#include "upsweep_custom_custom_io.h"

namespace upsweep::test {
namespace {

using CJobs = CApi;

/// For apps/verify/custom_io.glsl: loads start at element 1, and stores at element 2.
constexpr std::array<std::uint32_t, 8> first_places = {1, 0, 0, 0, 0, 0, 0, 2};

upsweep_custom_arguments custom_arguments(const std::vector<upsweep_range>& buffers) {
    return {buffers.data(), buffers.size(), {first_places.data(), sizeof first_places}};
}

TEST_P(CJobs, ScansFromALoadIntoAStore) {
    const auto scan =
        create_scan([](auto& options) { options.custom = upsweep_custom_custom_io(); });
    const std::vector<upsweep_range> buffers = {
        upload({9, 1, 2, 3}), upload(Words(5)), {}, upload(Words(5))};
    auto arguments = make<upsweep_scan_arguments>();
    arguments.count = 3;
    arguments.scratch = test_host_upload(nullptr, upsweep_scan_scratch_size(scan.get(), 3));
    arguments.custom = custom_arguments(buffers);
    run([&] { return upsweep_scan_record(scan.get(), encoder, &arguments); });
    EXPECT_EQ(download(buffers[1]), (Words{0, 0, 0, 1, 3}));
    EXPECT_EQ(download(buffers[3]), (Words{0, 0, 1, 3, 6}));

    arguments.custom.buffer_count = 3;
    EXPECT_TRUE(invalid(upsweep_scan_check(scan.get(), &arguments), "custom.buffers[3]"));
    arguments.custom.buffer_count = 9;
    EXPECT_TRUE(invalid(upsweep_scan_check(scan.get(), &arguments), "9 is more than 8"));
    arguments.custom.buffers = nullptr;
    arguments.custom.buffer_count = 4;
    EXPECT_TRUE(invalid(upsweep_scan_check(scan.get(), &arguments), "custom: needs both"));
    arguments.custom = custom_arguments(buffers);
    arguments.custom.constants.data = nullptr;
    EXPECT_TRUE(invalid(upsweep_scan_check(scan.get(), &arguments), "custom.constants"));
}

TEST_P(CJobs, ReducesALoad) {
    auto options = make<upsweep_reduce_options>();
    options.custom = upsweep_custom_custom_io();
    upsweep_reduce* reduce = nullptr;
    ok(upsweep_reduce_create(device, &options, &reduce));
    const Owned<upsweep_reduce> owner(reduce, upsweep_reduce_destroy);
    const std::vector<upsweep_range> buffers = {upload({9, 1, 2, 3})};
    auto arguments = make<upsweep_reduce_arguments>();
    arguments.output = upload({0});
    arguments.count = 3;
    arguments.scratch = test_host_upload(nullptr, upsweep_reduce_scratch_size(reduce, 3));
    arguments.custom = custom_arguments(buffers);
    run([&] { return upsweep_reduce_record(reduce, encoder, &arguments); });
    EXPECT_EQ(download(arguments.output), Words{6});
}

TEST_P(CJobs, CompactsByAKeepUpToACapacity) {
    auto options = make<upsweep_compact_options>();
    options.custom = upsweep_custom_custom_io();
    options.written_count = 1;
    upsweep_compact* compact = nullptr;
    ok(upsweep_compact_create(device, &options, &compact));
    const Owned<upsweep_compact> owner(compact, upsweep_compact_destroy);
    const std::vector<upsweep_range> buffers = {upload({9, 0, 5, 0, 5, 5}), upload(Words(5))};
    auto arguments = make<upsweep_compact_arguments>();
    arguments.count = 5;
    arguments.scratch = test_host_upload(nullptr, upsweep_compact_scratch_size(compact, 5));
    arguments.has_capacity = 1;
    arguments.capacity = 2;
    arguments.kept_count = upload({0});
    arguments.written_count = upload({0});
    arguments.custom = custom_arguments(buffers);
    run([&] { return upsweep_compact_record(compact, encoder, &arguments); });
    EXPECT_EQ(download(buffers[1]), (Words{0, 0, 1, 3, 0}));
    EXPECT_EQ(download(arguments.kept_count), Words{3});
    EXPECT_EQ(download(arguments.written_count), Words{2});
}

TEST_P(CJobs, CountsKeysAndTheirOffsets) {
    auto options = make<upsweep_histogram_options>();
    options.bins = 3;
    options.type = UPSWEEP_TYPE_U8;
    options.gpu_count = options.offsets = 1;
    upsweep_histogram* histogram = nullptr;
    ok(upsweep_histogram_create(device, &options, &histogram));
    const Owned<upsweep_histogram> owner(histogram, upsweep_histogram_destroy);
    auto arguments = make<upsweep_histogram_arguments>();
    arguments.input = upload({0x02090002, 0x01010102});
    arguments.output = upload({7, 7, 7});
    arguments.count = 8;
    arguments.offsets = upload({7, 7, 7, 7});
    arguments.gpu_count = upload({5});
    EXPECT_EQ(upsweep_histogram_scratch_size(histogram, 8), 0);
    run([&] { return upsweep_histogram_record(histogram, encoder, &arguments); });
    EXPECT_EQ(download(arguments.output), (Words{1, 0, 3}));
    EXPECT_EQ(download(arguments.offsets), (Words{0, 1, 1, 4}));
    arguments.count = upsweep_histogram_max_count(histogram) + 1;
    EXPECT_TRUE(
        fails(upsweep_histogram_check(histogram, &arguments), UPSWEEP_ERROR_TOO_LARGE, "count"));
}

TEST_P(CJobs, CountsAKey) {
    auto options = make<upsweep_histogram_options>();
    options.bins = 2;
    options.custom = upsweep_custom_custom_io();
    upsweep_histogram* histogram = nullptr;
    ok(upsweep_histogram_create(device, &options, &histogram));
    const Owned<upsweep_histogram> owner(histogram, upsweep_histogram_destroy);
    const std::vector<upsweep_range> buffers = {upload({0, 1, 1, 0, 2})};
    auto arguments = make<upsweep_histogram_arguments>();
    arguments.output = upload({7, 7});
    arguments.count = 4;
    arguments.custom = custom_arguments(buffers);
    run([&] { return upsweep_histogram_record(histogram, encoder, &arguments); });
    EXPECT_EQ(download(arguments.output), (Words{1, 2}));
}

TEST_P(CJobs, ScansByOffsets) {
    const auto by_offsets = [](auto& options) { options.layout = UPSWEEP_LAYOUT_SEGMENTS; };
    EXPECT_EQ(scan_with(by_offsets,
                        [](auto& arguments) {
                            arguments.segments = {upload({0, 2, 4}), 2};
                        }),
              (Words{1, 3, 3, 7}));
    const auto scan = create_scan(by_offsets);
    auto arguments = make<upsweep_scan_arguments>();
    arguments.scratch = {1, 0, upsweep_scan_scratch_size(scan.get(), 0)};
    arguments.segments = {{2, 0, UINT64_MAX / 2}, upsweep_scan_max_segments(scan.get())};
    EXPECT_EQ(upsweep_scan_check(scan.get(), &arguments), UPSWEEP_OK);
    ++arguments.segments.count;
    EXPECT_TRUE(
        fails(upsweep_scan_check(scan.get(), &arguments), UPSWEEP_ERROR_TOO_LARGE, "segments"));
}

INSTANTIATE_TEST_SUITE_P(Apis, CJobs, testing::ValuesIn(api_targets()),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace upsweep::test
