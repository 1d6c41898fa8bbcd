// What calls with the host's own loads and stores, and scans by offsets, are refused for.
#include "custom_io.hpp"
#include "refusals.hpp"

namespace upsweep::test {
namespace {

TEST(CustomBuffers, MustBeBindableAsTheyAre) {
    const Planned scan(minimal_profile(), ScanOptions{.custom = &custom_io()});
    const auto spoil_source = [&scan](ErrorCode code, const Range& range) {
        expect_refusal(scan, code, "custom.buffers[0]",
                       [&range](Call& call) { call.ranges["custom.buffers[0]"] = range; });
    };
    spoil_source(invalid, {});
    spoil_source(invalid, {99, 0, 0});
    spoil_source(invalid, {99, 4, 64});
    spoil_source(invalid, {99, 0, 6});
    spoil_source(invalid, {99, 0, UINT64_MAX});
    spoil_source(too_large, {99, 0, scan.limits().max_binding_bytes + 4});
    expect_refusal(scan, invalid, "custom.buffers[2]",
                   [](Call& call) { call.add("custom.buffers[2]", 4); });

    CustomOperator with_header = custom_io();
    with_header.resources.least_bytes[0] = 4096;
    expect_refusal(Planned(card(), ReduceOptions{.custom = &with_header}), invalid,
                   "custom.buffers[0]",
                   [](Call& call) { call.ranges["custom.buffers[0]"].size -= 4; });
}

TEST(CustomBuffers, ThatAreWrittenOverlapNothing) {
    const Planned scan(card(), ScanOptions{.custom = &custom_io()});
    expect_refusal(scan, invalid, "custom.buffers[1]", [](Call& call) {
        call.ranges["custom.buffers[1]"] = call.range("custom.buffers[0]");
    });
    expect_refusal(scan, invalid, "custom.buffers[3]", [](Call& call) {
        call.ranges["custom.buffers[3]"] = call.range("custom.buffers[1]");
    });
    expect_refusal(scan, invalid, "scratch", [](Call& call) {
        call.ranges["custom.buffers[0]"].buffer = call.range("scratch").buffer;
    });
}

TEST(CustomBuffers, MayBeLeftOutWithNoElements) {
    const Planned reduce(card(), ReduceOptions{.custom = &custom_io()});
    Call call = reduce.call(0);
    call.ranges.erase("custom.buffers[0]");
    EXPECT_TRUE(is_sound(reduce, call));
}

TEST(CustomConstants, HaveTheSizeOfTheirBlock) {
    const Planned histogram(card(), HistogramOptions{.bins = 9, .custom = &custom_io()});
    expect_refusal(histogram, invalid, "custom.constants", [](Call& call) { call.constants = {}; });
    expect_refusal(histogram, invalid, "custom.constants",
                   [](Call& call) { call.constants = Value(1U); });
    expect_refusal(Planned(card(), ScanOptions{}), invalid, "custom.constants",
                   [](Call& call) { call.constants = Value(1U); });
}

TEST(CustomFunctions, LeaveNoPlaceForTheRangesThatTheyReplace) {
    const CustomOperator* custom = &custom_io();
    const std::vector<std::pair<AnyOptions, std::vector<std::string>>> rows = {
        {ScanOptions{.custom = custom}, {"input", "output"}},
        {ReduceOptions{.custom = custom}, {"input"}},
        {CompactOptions{.custom = custom}, {"input", "output", "flags", "indices"}},
        {HistogramOptions{.bins = 9, .custom = custom}, {"input"}}};
    for (const auto& [options, names] : rows) {
        for (const std::string& name : names) {
            expect_refusal(Planned(card(), options), invalid, name, [&name](Call& call) {
                call.ranges[name] = {99, 0, count * 4};
            });
        }
    }
}

TEST(ScanByOffsets, TakesNoRangeToStartFromAndGivesNoTotal) {
    const Planned scan(card(), ScanOptions{.layout = Layout::segments});
    for (const char* name : {"initial", "total"}) {
        expect_refusal(scan, invalid, name, [name](Call& call) { call.add(name, 4); });
    }
    expect_refusal(scan, invalid, "segments.offsets",
                   [](Call& call) { call.ranges["segments.offsets"].size -= 4; });
    expect_refusal(scan, too_large, "segments", [](Call& call) { call.segment_count = 1 << 30; });
}

}  // namespace
}  // namespace upsweep::test
