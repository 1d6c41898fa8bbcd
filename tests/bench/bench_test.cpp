#include "bench/bench.hpp"

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>
#include <numeric>
#include <set>

#include "allocations.hpp"
#include "bench/harness.hpp"
#include "invocation.hpp"
#include "report.hpp"
#include "salt.hpp"
#include "support/devices.hpp"
#include "support/results.hpp"
#include "support/shaders.hpp"

namespace upsweep::bench {
namespace {

using nlohmann::json;
using test::must;
using test::refused;
using testing::HasSubstr;

const Method quick = {.repeats = 1, .warm_up = {}, .ballast_words = 4, .attempts = 1};

TEST(Bench, ReportsRatiosAsJson) {
    const MockPeer peer(device_name(), answer("scan-u32/2^10") + answer("scan-u32/2^11"));
    const Invocation bench(
        {.filter = "scan-u32/|record-own", .max_size = 2048, .cub = peer.path, .json = true});
    must(bench.status);
    const json report = json::parse(bench.report);
    EXPECT_EQ(report.at("cub").at("version"), "1.2.3");
    EXPECT_EQ(report.at("devices").at(0).at("name"), device_name());
    EXPECT_EQ(report.at("devices").at(0).at("method").at("repeats"),
              method_for(test::gpu(main_target()).device()).repeats);

    const json rows = bench.rows();
    ASSERT_EQ(rows.size(), 3);
    const json& scan = rows.at(0);
    const double time = scan.at("microseconds");
    EXPECT_EQ(scan.at("name"), "scan-u32/2^10");
    EXPECT_EQ(scan.at("status"), "ok");
    EXPECT_EQ(scan.at("dispatches"), 1);
    EXPECT_EQ(scan.at("cub_ratio"), time / 8);
    EXPECT_EQ(scan.at("copy_ratio"), time / scan.at("copy_microseconds").get<double>());
    EXPECT_TRUE(rows.at(2).at("allocations").is_number());
    EXPECT_TRUE(rows.at(2).at("copy_ratio").is_null());
    EXPECT_THAT(bench.log, HasSubstr("/scan-u32/2^11"));
}

TEST(Bench, AWrongResultFailsTheRunButNotLaterRows) {
    const MockPeer peer(device_name(), answer("reduce/2^16", 1) + answer("compact/2^16"));
    const Invocation bench(
        {.filter = "/(reduce|compact)/", .max_size = 1 << 16, .cub = peer.path, .json = true});
    EXPECT_TRUE(refused(bench.status, ErrorCode::failed, "reduce/2^16: wrong result from CUB"));
    EXPECT_EQ(bench.rows().at(0).at("status"), "failed");
    EXPECT_EQ(bench.rows().at(1).at("status"), "ok");
}

TEST(Bench, TakesNoFigureFromAPeerThatFailedOrRanElsewhere) {
    const MockPeer broken(device_name(), answer("scan-u32/2^10"), 1);
    EXPECT_TRUE(refused(run_peer(broken.path, {"scan-u32:1024"}), ErrorCode::failed, "failed"));

    const MockPeer other("another card", answer("scan-u32/2^10"));
    EXPECT_TRUE(refused(run_peer(other.path, {"reduce:1024"}), ErrorCode::failed, "reduce:1024"));
    const Peer peer = must(run_peer(other.path, {"scan-u32:1024"}));
    const Row row = must(find_row("scan-u32/2^10"));
    EXPECT_TRUE(peer.find(row, "another card/PCIe"));
    EXPECT_FALSE(peer.find(row, device_name()));
}

TEST(Bench, GivesThePeerMoreJobsThanACommandLineHolds) {
    std::set<std::string> jobs;
    for (int words = 1; words <= 10'000; ++words) {
        jobs.insert("segmented-reduce:" + std::to_string(words));
    }
    const MockPeer peer("card", "");
    std::ofstream(peer.path) << "#!/bin/sh\necho card; echo 1.2.3; printf '%s 8 0\\n' \"$@\"\n";
    EXPECT_EQ(must(run_peer(peer.path, jobs)).timings.size(), jobs.size());
}

TEST(Bench, RefusesBadOptionsWithNothingPrinted) {
    const std::map<std::string, Options> by_cause = {
        {"not a regular expression", {.filter = "("}},
        {"scan-u33/8", {.rows = "reduce/8,scan-u33/8"}},
        {"a sweep has rows of its own", {.rows = "reduce/8", .sweep = true}},
        {"within the maximum size", {.max_size = 99, .sweep = true}},
        {"no row", {.filter = "nonsense"}},
        {"maximum size", {.max_size = 1}},
        {"no such program", {.cub = "missing-peer"}}};
    for (const auto& [cause, options] : by_cause) {
        const Invocation bench(options);
        const auto code =
            options.cub.empty() ? ErrorCode::invalid_argument : ErrorCode::unavailable;
        EXPECT_TRUE(refused(bench.status, code, cause));
        EXPECT_EQ(bench.report, "");
    }
}

TEST(Bench, ReportsColdCreationApartFromTheSizedRows) {
    const Invocation bench({.filter = "create-(reduce|counters)$", .json = true});
    must(bench.status);
    EXPECT_TRUE(bench.rows().empty());
    const json creations = json::parse(bench.report).at("devices").at(0).at("creations");
    ASSERT_EQ(creations.size(), 2);
    EXPECT_EQ(creations.at(0).at("name"), "create-counters");
    EXPECT_TRUE(creations.at(0).at("milliseconds").is_number());
    EXPECT_THAT(bench.log, testing::ContainsRegex("/create-reduce +[0-9.]+ ms"));
}

TEST(Bench, RunsNamedRowsInPlaceOfTheTable) {
    const Invocation bench({.json = true, .rows = "scan-shifted/1001,scan-f32-max/777"});
    must(bench.status);
    ASSERT_EQ(bench.rows().size(), 2);
    EXPECT_EQ(bench.rows().at(0).at("elements"), 999);
    EXPECT_EQ(bench.rows().at(1).at("name"), "scan-f32-max/777");
}

TEST(Salt, IsInEveryShaderAndChangesNoResult) {
    constexpr std::uint32_t salt = 4'012'345'678;
    for (const Api api : test::apis()) {
        standalone::Gpu& gpu = test::gpu({api});
        const SaltedShaders salted(gpu.device(), salt);
        const internal::DeviceProfile& profile = internal::Access::backend(gpu.device()).profile();
        for (const internal::ShaderPack* pack : test::builtin_packs()) {
            for (std::size_t index = 0; index < pack->shaders.size(); ++index) {
                const internal::OwnedShader shader = profile.substitute_shader(*pack, index);
                const Span<char> text = api == Api::gl ? shader.glsl : shader.essl;
                EXPECT_TRUE(std::ranges::count(shader.spirv, salt) == 1 ||
                            std::string_view(text.data(), text.size()).find("4012345678u") !=
                                std::string_view::npos ||
                            (shader.spirv.empty() && text.empty()))
                    << shader.name;
            }
        }
        must(must(Harness::create(gpu, quick)).measure("reduce/2^16"));
    }
}

TEST(Harness, CatchesWrongResults) {
    standalone::Gpu& gpu = test::gpu(main_target());
    Harness harness = must(Harness::create(gpu, quick));
    const std::map<std::string, verify::AnyOptions> impostors = {
        {"scan-u32/2^10", ScanOptions{.kind = Kind::inclusive}},
        {"reduce/2^10", ReduceOptions{.op = Op::max}},
        {"compact/2^10", CompactOptions{.keep = Keep::greater_equal}},
        {"sort-keys/2^10", SortOptions{.descending = true}}};
    for (const auto& [name, options] : impostors) {
        const Row row = must(find_row(name));
        const auto impostor = must(verify::create_operation(gpu.device(), options));
        const Outcome outcome =
            judge(row, harness.measure(row, impostor), {}, expected_digest(row));
        EXPECT_EQ(outcome.verdict, Verdict::failed) << name;
        EXPECT_THAT(outcome.reason, HasSubstr("wrong result")) << name;
    }
}

TEST(Harness, RowsAgreeWithTheCpu) {
    Harness harness = must(Harness::create(test::gpu(main_target()), quick));
    for (const char* name :
         {"scan-custom/2^10", "scan-in-place/2^10", "scan-reverse/2^10", "scan-segmented/2^16",
          "scan-gpu-count/2^12", "scan-counters/2^12", "tensor-16x64x64-axis0/2^16",
          "sort-keys/2^10", "sort-pairs/2^10", "record-full/2^11", "scan-i8-max/999",
          "tensor-f16-7x9x5-axis1-pitch8", "argmax-mixed40/999", "reduce-padded4/999",
          "runs-length3/999", "top3-u8-pairs-5x99"}) {
        const auto measurement = harness.measure(name);
        EXPECT_TRUE(measurement) << measurement.error().message;
    }
}

TEST(Harness, TakesRowsLongerThanABinding) {
    for (const Api api : test::apis()) {
        standalone::Gpu& gpu = test::gpu({api});
        test::ScopedProfile profile(gpu);
        profile->capabilities.max_binding_bytes = 1 << 16;
        must(must(Harness::create(gpu, quick)).measure("scan-unaligned/2^16"));
    }
}

TEST(Rows, HaveDistinctNamesThatFindThem) {
    std::set<std::string> names;
    for (const Row& row : all_rows()) {
        EXPECT_TRUE(names.insert(row.name()).second) << row.name();
        EXPECT_EQ(must(find_row(row.name())).call.count, row.call.count);
    }
    EXPECT_TRUE(refused(find_row("scan-u32/2^29"), ErrorCode::invalid_argument, "no such row"));
}

TEST(Rows, TakeTheirDimensionsFromTheirNames) {
    const Row tensor = must(find_row("tensor-u8-to-u32-7x2^4x3-axis1-pitch5"));
    EXPECT_EQ(tensor.name(), "tensor-u8-to-u32-7x2^4x3-axis1-pitch5/84");
    EXPECT_THAT(tensor.call.shape, testing::ElementsAre(7, 16, 3));
    EXPECT_EQ(tensor.call.axis, 1);
    EXPECT_THAT(tensor.call.input_strides, testing::ElementsAre(80, 5, 1));
    EXPECT_THAT(tensor.call.output_strides, testing::ElementsAre(320, 20, 4));
    EXPECT_EQ(tensor.copy_words(), 208);
    EXPECT_EQ(must(find_row("top50-64x151936")).call.k, 50);
    EXPECT_EQ(must(find_row("scan-f16/2^27")).call.count, 1 << 28);
    EXPECT_EQ(job_of(must(find_row("sort-pairs-skewed8/999"))), "segmented-sort-pairs:999:2:8");
    EXPECT_EQ(job_of(must(find_row("scan-reverse/999"))), "");
}

TEST(Rows, RefuseNamesThatMeanNothing) {
    for (const char* name :
         {"", "scan-u32", "scan-u32/0", "scan-u32/1e3", "scan-u32-f32/8", "compact-reverse/8",
          "tensor-4x0", "tensor-4x", "tensor-4x4/17", "tensor-4x4-axis2", "tensor-4x4-pitch3",
          "tensor-2^30x2^30x2^4", "top5-4x4", "sort-4x4-axis0", "runs/8", "scan-u32-to-u8/8",
          "scan-u8-to-f32/8"}) {
        EXPECT_TRUE(refused(find_row(name), ErrorCode::invalid_argument, "no such row")) << name;
    }
}

TEST(Cuts, SkewedOnesHaveAHugeSegmentAmongTinyOnes) {
    const std::vector<std::uint32_t> offsets = Cuts{Cuts::Spread::skewed, 8}.offsets(100'000);
    std::vector<std::uint32_t> lengths;
    std::adjacent_difference(offsets.begin(), offsets.end(), std::back_inserter(lengths));
    std::ranges::sort(lengths, std::greater());
    EXPECT_EQ(offsets.back(), 100'000);
    EXPECT_EQ(lengths[0], 50'000);
    EXPECT_EQ(lengths[1], 16);
}

TEST(Cuts, PaddedOnesAreAsManyAsEvenOnesAndAllButTheFirstFewAreEmpty) {
    const std::vector<std::uint32_t> offsets =
        must(find_row("reduce-padded8/100001")).call.segments;
    EXPECT_EQ(offsets.size(), must(find_row("reduce-even8/100001")).call.segments.size());
    EXPECT_LT(offsets.at(15), 100'001);
    EXPECT_EQ(offsets.at(16), 100'001);
    EXPECT_EQ(offsets.back(), 100'001);
    EXPECT_THAT((Cuts{Cuts::Spread::padded, 8}.offsets(3)), testing::ElementsAre(0, 1, 2, 3));
}

TEST(Allocations, AreCounted) {
    const std::uint64_t before = allocations_of_this_thread();
    operator delete(operator new(1));
    EXPECT_EQ(allocations_of_this_thread() - before, 1);
}

}  // namespace
}  // namespace upsweep::bench
