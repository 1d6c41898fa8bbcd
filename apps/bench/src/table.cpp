#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "bench/rows.hpp"
#include "workgroup_rows.hpp"

namespace upsweep::bench {
namespace {

using Names = std::initializer_list<std::string_view>;

struct Table {
    std::vector<Row> rows;

    void add(Names names) {
        for (const std::string_view name : names) {
            rows.push_back(*find_row(name));
        }
    }

    /// Every family with every ending.
    void add(Names families, char separator, Names endings) {
        for (const std::string_view family : families) {
            for (const std::string_view ending : endings) {
                add({fmt::format("{}{}{}", family, separator, ending)});
            }
        }
    }

    void sizes(Names families, Names sizes) { add(families, '/', sizes); }
    void shapes(Names families, Names shapes) { add(families, '-', shapes); }
};

void add_scans(Table& table) {
    table.sizes({"scan-u32"},
                {"2^10", "2^11", "2^12", "10007", "2^14", "2^16", "151936", "2^18", "2^20",
                 "2073600", "2^22", "8294400", "2^24", "33554433", "2^26", "2^27", "2^28"});
    table.sizes({"scan-u32-no-subgroups"}, {"2^16", "2^24", "2^26", "2^28"});
    table.sizes({"scan-f32", "scan-u64", "scan-uvec4", "scan-affine2d", "scan-in-place",
                 "scan-reproducible"},
                {"2^16", "2^26", "2^28"});
    table.sizes({"scan-custom", "scan-multi-pass", "scan-reverse", "scan-unaligned",
                 "scan-segmented", "scan-gpu-count"},
                {"2^16", "2^26"});
    table.sizes({"scan-shifted", "scan-monotone", "scan-i32-min", "scan-f32-min", "scan-i32-max",
                 "scan-f32-max"},
                {"2^26"});
    table.sizes({"scan-counters"}, {"2^12", "2^26"});
    table.sizes({"record-own", "record-full"}, {"2^11"});
    // 2^28 items each.
    table.add({"scan-f16/2^27", "scan-bf16/2^27", "scan-u8/2^26", "scan-u8-to-u32/2^26"});
    // As many items as the tensors have.
    table.sizes({"scan-f32"}, {"151936", "6220800", "8294400", "9723904", "15000000", "23100000",
                               "33521664", "60000000"});
}

void add_tensors(Table& table) {
    table.shapes({"tensor-16x64x64", "tensor-64x1024x1024", "tensor-1080x1920x3"},
                 {"axis0", "axis1", "axis2"});
    table.shapes({"tensor-4194304x16", "tensor-16777216x4", "tensor-4x16777216", "tensor-2160x3840",
                  "tensor-5000000x3", "tensor-4320x7680-pitch7744", "tensor-4320x7680"},
                 {"axis0", "axis1"});
    table.shapes({"tensor"}, {"8x4096x1023-axis1", "4000000x3x5-axis1", "1x151936-axis1",
                              "64x151936-axis1", "monotone-64x151936-axis1", "300000x64-axis1",
                              "300000x64-pitch80-axis1", "700000x33-axis0", "1000x700x33-axis1"});
}

void add_reductions(Table& table) {
    table.sizes({"reduce", "compact"}, {"2^16", "1000003", "3000001", "2^24", "2^26", "2^28"});
    table.sizes({"reduce-i32-min", "reduce-f32-min", "reduce-i32-max", "reduce-f32-max"}, {"2^26"});
    table.sizes({"reduce-f32", "argmax"}, {"2^24", "33521664"});
    table.sizes({"argmax"}, {"300007", "3000001"});
    table.shapes({"reduce-f32", "argmax"}, {"1x151936", "64x151936", "4096x128", "16384x1024"});
    table.shapes({"reduce-f32"},
                 {"4096x4096-axis0", "16x1048576-axis0", "1048576x16-axis0", "8x4096x1023-axis1"});
    table.sizes({"reduce-even16", "reduce-even1000", "reduce-even30000", "reduce-even100000",
                 "reduce-mixed10000", "reduce-skewed8", "reduce-padded16", "runs-length2",
                 "runs-length1000"},
                {"2^24"});
}

void add_histograms_and_custom_functions(Table& table) {
    table.sizes({"histogram", "histogram-equal"}, {"2^16", "2^24", "2^26", "2^28"});
    table.sizes({"histogram-u8", "histogram-u8-equal"}, {"2^22", "2^26"});
    table.sizes({"histogram-key", "histogram-bins4096", "histogram-bins65536",
                 "histogram-bins65536-equal", "scan-even1000"},
                {"2^24"});
    table.sizes({"scan-load-store", "reduce-load", "cull-keep", "cull-flags", "compact-u64"},
                {"2^16", "2^26"});
}

void add_sorts(Table& table) {
    table.sizes({"sort-keys", "sort-pairs"},
                {"2^16", "2^20", "3000017", "2^22", "2^24", "50000000", "2^26", "2^28"});
    table.sizes({"sort-pairs"}, {"100", "2000", "3000", "20000", "1000000"});
    table.add({"argsort-u64/2^25", "sort-payload4/2^24", "argsort/2^24"});
    table.shapes({"argsort"}, {"1x4096", "1x128256", "64x151936", "4096x128", "16384x1024"});
    table.sizes({"sort-keys-even1000", "sort-keys-skewed8", "sort-pairs-even16",
                 "sort-pairs-even64", "sort-pairs-even1000", "sort-pairs-even5000",
                 "sort-pairs-even100000", "sort-pairs-mixed10000", "sort-pairs-skewed8"},
                {"2^24"});
    table.add({"top1-64x151936", "top40-1x151936", "top40-64x151936", "top8-4096x128",
               "top32-16384x1024", "top1024/2^24"});
}

}  // namespace

std::vector<Row> all_rows() {
    Table table;
    add_scans(table);
    add_tensors(table);
    add_reductions(table);
    add_histograms_and_custom_functions(table);
    add_sorts(table);
    for (const std::string& name : workgroup::table_names()) {
        table.add({name});
    }
    std::ranges::stable_sort(table.rows, {}, &Row::words);
    return table.rows;
}

}  // namespace upsweep::bench
