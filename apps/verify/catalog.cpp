#include "verify/catalog.hpp"

#include <initializer_list>
#include <utility>

#include "custom_io.hpp"

namespace upsweep::verify {
namespace {

using enum Type;
constexpr Kind exclusive = Kind::exclusive;
constexpr Layout heads = Layout::head_flags;
constexpr Layout resets = Layout::reset_list;
constexpr Layout tensor = Layout::tensor_axis;
constexpr Layout segments = Layout::segments;

constexpr Offsets unaligned = {4, 12, 8, 20, 4};
constexpr Offsets inside_words = {3, 6, 8, 1, 4};

constexpr unsigned in_full_parity = in_parity | every_path;
constexpr unsigned in_gpu_parity = in_parity | every_path_on_a_gpu;
constexpr unsigned compiled = for_vendors | creation_timed;

/// Keeps the entries that are asked for.
struct Selection {
    unsigned wanted = 0;
    std::vector<CatalogEntry> entries = {};

    void add(const char* name, unsigned uses, const AnyOptions& options, Case description = {}) {
        if ((uses & wanted) != 0) {
            entries.push_back({name, uses, options, std::move(description)});
        }
    }

    void add(Use use, std::initializer_list<AnyOptions> unnamed) {
        for (const AnyOptions& options : unnamed) {
            add("", use, options);
        }
    }
};

void add_word_scans(Selection& all) {
    all.add("scan-u32", in_full_parity, ScanOptions{.kind = exclusive},
            {.initial = Start::cpu, .total = true});
    all.add("scan-u32", compiled, ScanOptions{});
    all.add("scan-u32-single-pass", for_vendors, ScanOptions{.algorithm = Algorithm::single_pass});
    all.add("scan-u64-resets", in_gpu_parity, ScanOptions{.type = u64, .layout = resets},
            {.offsets = unaligned, .initial = Start::total});
    all.add("counters", compiled, ScanOptions{.type = u64, .layout = resets, .in_place = true});
    all.add("counters-one-workgroup", compiled,
            ScanOptions{.type = u64,
                        .layout = resets,
                        .in_place = true,
                        .algorithm = Algorithm::one_workgroup});
    all.add("scan-head-flags", for_vendors, ScanOptions{.layout = heads});
    all.add("scan-i32-heads", in_gpu_parity,
            ScanOptions{.type = i32, .op = Op::max, .layout = heads, .gpu_count = true},
            {.total = true, .flag_spacing = 3000});
    all.add("scan-offsets", in_gpu_parity | for_vendors | tested_in_pieces,
            ScanOptions{.kind = exclusive, .layout = segments, .gpu_count = true},
            {.offsets = unaligned, .initial = Start::cpu});
    all.add("scan-uvec4", compiled, ScanOptions{.type = uvec4});
    all.add("scan-affine2d", compiled, ScanOptions{.type = f32, .op = Op::affine2d});
    all.add("scan-reproducible", in_gpu_parity | compiled | tested,
            ScanOptions{.type = f32, .reproducible = true}, {.initial = Start::gpu, .total = true});
    all.add("tensor-f32", in_gpu_parity | compiled, ScanOptions{.type = f32, .layout = tensor},
            {.shape = {2, 0, 3}, .axis = 1});
    all.add("tensor-f64", creation_timed, ScanOptions{.type = f64, .layout = tensor});
    all.add("tensor-affine2d", creation_timed,
            ScanOptions{.type = f32, .op = Op::affine2d, .layout = tensor});
    all.add("scan-f64", in_parity, ScanOptions{.type = f64});
    all.add("scan-uvec4-in-place", in_gpu_parity, ScanOptions{.type = uvec4, .in_place = true},
            {.in_place = true, .total = true});
    all.add("scan-f32-in-place", in_parity | tested,
            ScanOptions{.type = f32, .kind = exclusive, .in_place = true, .reproducible = true},
            {.in_place = true, .initial = Start::total});
    all.add("scan-affine2d-reverse", in_parity,
            ScanOptions{.type = f32, .op = Op::affine2d, .reverse = true});
    all.add("scan-f32-max", in_parity, ScanOptions{.type = f32, .op = Op::max}, {.total = true});
    all.add("scan-monotone", in_parity | for_vendors, ScanOptions{.type = f32, .monotone = true},
            {.initial = Start::gpu, .total = true});
    all.add(tested,
            {ScanOptions{.type = f32, .reverse = true, .reproducible = true},
             ScanOptions{.type = f32, .gpu_count = true, .reproducible = true},
             ScanOptions{.type = f32, .in_place = true, .gpu_count = true, .reproducible = true}});
}

void add_narrow_and_strided_scans(Selection& all) {
    all.add("scan-u8", compiled, ScanOptions{.type = u8, .output_type = u8});
    all.add("scan-u8-heads", in_parity,
            ScanOptions{.type = u8, .layout = heads, .output_type = u8, .byte_flags = true},
            {.offsets = inside_words, .total = true, .flag_spacing = 3000});
    all.add("scan-u8-in-place", in_parity,
            ScanOptions{.type = u8, .kind = exclusive, .in_place = true, .output_type = u8},
            {.offsets = inside_words, .in_place = true});
    all.add("scan-flags", in_parity, ScanOptions{.type = flag, .kind = exclusive}, {.total = true});
    all.add("scan-f16-rows", in_parity,
            ScanOptions{.type = f16, .layout = tensor, .line_carries = true},
            {.offsets = inside_words, .initial = Start::total, .shape = {3, 0}, .axis = 1});
    all.add("scan-i8-strided", in_parity,
            ScanOptions{.type = i8, .layout = tensor, .output_type = i32, .strided = true},
            {.shape = {0, 37}});
    all.add("tensor-f16-strided", compiled,
            ScanOptions{.type = f16, .layout = tensor, .strided = true, .line_carries = true});
    all.add("tensor-monotone", creation_timed,
            ScanOptions{.type = f32, .layout = tensor, .monotone = true});
    const std::initializer_list<AnyOptions> features = {
        ScanOptions{.type = u8, .kind = exclusive, .op = Op::min, .in_place = true},
        ScanOptions{
            .type = u8, .layout = heads, .gpu_count = true, .output_type = u32, .byte_flags = true},
        ScanOptions{.type = u8, .op = Op::mul, .reverse = true, .output_type = i16},
        ScanOptions{.type = i8, .kind = exclusive, .op = Op::max, .layout = tensor},
        ScanOptions{.type = i8, .layout = resets, .output_type = i64},
        ScanOptions{.type = u16, .kind = exclusive, .gpu_count = true, .output_type = u64},
        ScanOptions{.type = i16, .kind = exclusive, .op = Op::min, .layout = heads},
        ScanOptions{
            .type = i16, .layout = tensor, .reverse = true, .in_place = true, .output_type = i16},
        ScanOptions{.type = f16, .kind = exclusive, .op = Op::max, .reverse = true},
        ScanOptions{.type = f16, .op = Op::mul, .layout = tensor, .output_type = f32},
        ScanOptions{.type = bf16, .op = Op::min, .layout = heads, .byte_flags = true},
        ScanOptions{.type = flag, .layout = tensor, .output_type = u16},
        ScanOptions{.type = i16, .kind = exclusive, .output_type = f32},
        ScanOptions{.type = u8, .op = Op::max, .layout = tensor, .output_type = bf16},
        ScanOptions{.type = u32, .reverse = true, .output_type = u64},
        ScanOptions{.type = i32, .op = Op::max, .layout = tensor, .output_type = i64},
        ScanOptions{.type = vec4, .layout = heads, .byte_flags = true},
        ScanOptions{.type = u32, .kind = exclusive, .strided = true},
        ScanOptions{.type = f16, .reverse = true, .in_place = true, .strided = true},
        ScanOptions{
            .type = u8, .layout = tensor, .output_type = u8, .strided = true, .line_carries = true},
        ScanOptions{.type = u64, .layout = tensor, .in_place = true, .strided = true},
        ScanOptions{
            .type = f32, .op = Op::affine2d, .layout = tensor, .reverse = true, .strided = true},
        ScanOptions{.type = uvec4,
                    .kind = exclusive,
                    .layout = tensor,
                    .reverse = true,
                    .line_carries = true},
        ScanOptions{
            .type = f32, .op = Op::max, .layout = tensor, .in_place = true, .line_carries = true},
        ScanOptions{
            .type = f32, .kind = exclusive, .in_place = true, .gpu_count = true, .monotone = true},
        ScanOptions{.type = f16, .monotone = true},
        ScanOptions{.type = u8, .layout = segments, .in_place = true, .output_type = u8},
        ScanOptions{.type = f32, .op = Op::affine2d, .layout = segments},
        ScanOptions{.type = bf16,
                    .kind = exclusive,
                    .layout = tensor,
                    .output_type = f32,
                    .strided = true,
                    .monotone = true},
    };
    all.add(tested_in_pieces, features);
}

void add_reductions(Selection& all) {
    all.add("reduce", compiled, ReduceOptions{});
    all.add("reduce-tensor", creation_timed | tested_in_pieces,
            ReduceOptions{.type = f32, .layout = tensor});
    all.add("reduce-tensor-f16", for_vendors | tested_in_pieces,
            ReduceOptions{.type = f16, .layout = tensor});
    all.add("reduce-segments", compiled,
            ReduceOptions{.type = f32, .op = Op::affine2d, .layout = segments});
    all.add("reduce-i64", in_parity, ReduceOptions{.type = i64, .op = Op::mul},
            {.offsets = unaligned});
    all.add("reduce-f64-min", in_parity, ReduceOptions{.type = f64, .op = Op::min});
    all.add("reduce-vec4-max-axis", in_parity,
            ReduceOptions{.type = vec4, .op = Op::max, .layout = tensor},
            {.shape = {2, 0, 5}, .axis = 1});
    all.add("reduce-bf16-strided", in_parity,
            ReduceOptions{.type = bf16, .layout = tensor, .strided = true},
            {.offsets = inside_words, .initial = Start::gpu, .shape = {0, 33}, .axis = 1});
    all.add("reduce-u32-segments", in_parity,
            ReduceOptions{.gpu_count = true, .output_type = u64, .layout = segments},
            {.initial = Start::cpu});
    all.add("argmax-tensor", in_parity | compiled,
            ReduceOptions{.type = f32, .op = Op::argmax, .layout = tensor},
            {.shape = {7, 0}, .axis = 1});
    all.add("argmin-f16-segments", in_parity,
            ReduceOptions{.type = f16, .op = Op::argmin, .layout = segments},
            {.offsets = inside_words, .distinct_keys = 40});
    all.add(tested, {ReduceOptions{.type = f32}, ReduceOptions{.type = f32, .op = Op::affine2d}});
    const std::initializer_list<AnyOptions> features = {
        ReduceOptions{.type = u8, .gpu_count = true, .output_type = u8},
        ReduceOptions{.type = i8, .op = Op::min, .layout = segments},
        ReduceOptions{.type = u16, .op = Op::mul, .output_type = u64, .strided = true},
        ReduceOptions{.type = i16, .op = Op::max, .layout = tensor, .strided = true},
        ReduceOptions{.type = bf16, .gpu_count = true, .output_type = f32, .layout = segments},
        ReduceOptions{.type = flag},
        ReduceOptions{.type = flag, .output_type = f32, .layout = tensor},
        ReduceOptions{.type = i8, .op = Op::mul, .output_type = f16, .layout = segments},
        ReduceOptions{.type = i32, .output_type = i64, .layout = tensor},
        ReduceOptions{.type = f64, .op = Op::min, .layout = segments},
        ReduceOptions{.type = vec4, .op = Op::max, .layout = tensor, .strided = true},
        ReduceOptions{.type = f32, .op = Op::affine2d, .gpu_count = true, .layout = segments},
        ReduceOptions{.type = f32, .op = Op::affine2d, .layout = tensor},
        ReduceOptions{.type = f32, .op = Op::argmax, .gpu_count = true},
        ReduceOptions{.type = f16, .op = Op::argmin, .layout = tensor, .strided = true},
        ReduceOptions{.type = i8, .op = Op::argmax, .layout = segments},
        ReduceOptions{.type = f64, .op = Op::argmax, .layout = tensor},
        ReduceOptions{.type = u64, .op = Op::argmin, .gpu_count = true, .layout = segments},
        ReduceOptions{.type = bf16, .op = Op::argmax, .strided = true},
    };
    all.add(tested_in_pieces, features);
}

void add_compactions(Selection& all) {
    all.add("compact", compiled | tested, CompactOptions{});
    all.add("compact-f32", in_full_parity | tested,
            CompactOptions{.type = f32, .keep = Keep::less});
    all.add("compact-flags", in_gpu_parity, CompactOptions{.element_words = 3, .gpu_count = true});
    all.add("compact-indices", for_vendors, CompactOptions{.keep = Keep::greater, .indices = true});
    all.add("compact-i16-indices", in_parity,
            CompactOptions{.type = i16, .keep = Keep::greater, .indices = true},
            {.offsets = inside_words, .capacity = 9000, .operand = {0}});
    all.add("compact-f64", in_parity | for_vendors | tested_in_pieces,
            CompactOptions{.type = f64, .keep = Keep::less_equal}, {.offsets = unaligned});
    all.add("runs", creation_timed | tested_in_pieces, KeyRunsOptions{});
    all.add("runs-u32", in_parity, KeyRunsOptions{.gpu_count = true},
            {.flag_spacing = 5, .bits = BitRange{4, 30}});
    all.add("runs-u64", for_vendors, KeyRunsOptions{.type = u64});
    all.add("runs-f32", in_parity, KeyRunsOptions{.type = f32}, {.flag_spacing = 5});
    all.add("dispatch-size", in_parity | for_vendors | tested_in_pieces,
            DispatchSizeOptions{.items_per_workgroup = 3});
    all.add(tested, {CompactOptions{.element_words = 2, .gpu_count = true},
                     CompactOptions{.element_words = 3}, CompactOptions{.element_words = 16},
                     CompactOptions{.element_words = 16, .gpu_count = true},
                     CompactOptions{.keep = Keep::not_equal, .gpu_count = true},
                     CompactOptions{.type = i32, .keep = Keep::less, .gpu_count = true}});
    const std::initializer_list<AnyOptions> features = {
        CompactOptions{.type = f32, .keep = Keep::greater, .indices = true},
        CompactOptions{.type = i32, .keep = Keep::less_equal, .gpu_count = true, .indices = true},
        CompactOptions{.element_words = 3, .gpu_count = true, .byte_flags = true, .indices = true},
        CompactOptions{.type = u8, .byte_flags = true},
        CompactOptions{.type = i8, .keep = Keep::greater},
        CompactOptions{.type = u16, .indices = true},
        CompactOptions{.type = i16, .keep = Keep::less, .gpu_count = true},
        CompactOptions{.type = f16, .keep = Keep::less_equal, .indices = true},
        CompactOptions{.type = bf16, .keep = Keep::not_equal},
        CompactOptions{.type = i64, .keep = Keep::greater, .indices = true, .written_count = true},
        CompactOptions{.type = u64, .keep = Keep::equal, .gpu_count = true},
        KeyRunsOptions{.type = u8, .gpu_count = true},
        KeyRunsOptions{.type = f16},
        KeyRunsOptions{.type = f32, .gpu_count = true},
        KeyRunsOptions{.type = u64, .gpu_count = true},
        KeyRunsOptions{.type = f64},
    };
    all.add(tested_in_pieces, features);
}

void add_histograms(Selection& all) {
    all.add("histogram", compiled, HistogramOptions{.bins = 256});
    all.add("histogram-u8", in_parity | for_vendors,
            HistogramOptions{.bins = 200, .type = u8, .offsets = true}, {.offsets = inside_words});
    all.add("histogram-65536", in_parity | for_vendors | tested_in_pieces,
            HistogramOptions{.bins = 65536, .type = i64, .gpu_count = true},
            {.offsets = unaligned});
    const std::initializer_list<AnyOptions> features = {
        HistogramOptions{.bins = 1, .type = flag, .offsets = true},
        HistogramOptions{.bins = 300, .type = i8},
        HistogramOptions{.bins = 40'000, .type = u16, .offsets = true},
        HistogramOptions{.bins = 4000, .gpu_count = true, .offsets = true},
    };
    all.add(tested_in_pieces, features);
}

void add_custom_functions(Selection& all) {
    const CustomOperator* custom = &custom_io();
    all.add("scan-load-store", in_gpu_parity | for_vendors | tested_in_pieces,
            ScanOptions{.custom = custom, .gpu_count = true},
            {.offsets = unaligned, .initial = Start::gpu, .total = true});
    all.add("reduce-load", in_parity | for_vendors | tested_in_pieces,
            ReduceOptions{.op = Op::max, .custom = custom}, {.initial = Start::cpu});
    all.add("compact-keep-store", in_gpu_parity | for_vendors | tested_in_pieces,
            CompactOptions{.written_count = true, .custom = custom}, {.capacity = 9000});
    all.add("histogram-key", in_parity | for_vendors | tested_in_pieces,
            HistogramOptions{.bins = 1000, .custom = custom, .gpu_count = true});
    all.add(tested_in_pieces,
            {ScanOptions{.op = Op::min, .custom = custom, .reverse = true},
             ReduceOptions{.op = Op::argmin, .custom = custom, .gpu_count = true}});
}

void add_sorts(Selection& all) {
    all.add("sort-pairs", compiled, SortOptions{.payload_words = 1});
    all.add("argsort-tensor", creation_timed,
            SortOptions{.type = f32, .layout = tensor, .indices = true});
    all.add("sort-segments", compiled,
            SortOptions{.type = u64, .payload_words = 4, .layout = segments, .indices = true});
    all.add("sort-f32-pairs", in_full_parity, SortOptions{.type = f32, .payload_words = 1},
            {.distinct_keys = 999});
    all.add("sort-f16-rows", in_parity,
            SortOptions{.type = f16, .descending = true, .layout = tensor, .indices = true},
            {.offsets = inside_words, .shape = {13, 0}});
    all.add("sort-f64-segments", in_parity,
            SortOptions{.type = f64, .payload_words = 1, .layout = segments}, {.in_place = true});
    all.add("top-k", in_parity | compiled | tested_in_pieces,
            TopKOptions{.type = f32, .descending = true, .indices = true},
            {.shape = {5, 0}, .distinct_keys = 9999, .k = 40});
    all.add(tested, {SortOptions{}, SortOptions{.descending = true, .gpu_count = true},
                     SortOptions{.payload_words = 1, .gpu_count = true},
                     SortOptions{.type = i32, .payload_words = 16, .descending = true},
                     SortOptions{.type = i32, .payload_words = 3},
                     SortOptions{.type = f32, .payload_words = 4, .descending = true},
                     SortOptions{.type = f32, .payload_words = 4, .gpu_count = true},
                     SortOptions{.type = u64},
                     SortOptions{.type = u64, .payload_words = 1, .descending = true},
                     SortOptions{.type = u64, .payload_words = 16}});
    const std::initializer_list<AnyOptions> features = {
        SortOptions{.type = f32, .descending = true, .layout = tensor, .indices = true},
        SortOptions{.type = u32, .payload_words = 1, .gpu_count = true, .layout = segments},
        SortOptions{.type = i64, .payload_words = 2, .indices = true},
        SortOptions{.type = f64, .descending = true, .layout = segments, .indices = true},
        SortOptions{.type = u64, .payload_words = 5, .layout = tensor},
        SortOptions{.type = u8, .gpu_count = true, .indices = true},
        SortOptions{.type = i8, .payload_words = 3, .layout = segments, .indices = true},
        SortOptions{.type = u16, .descending = true, .layout = tensor},
        SortOptions{.type = i16, .payload_words = 1},
        SortOptions{.type = f16, .descending = true, .layout = segments},
        SortOptions{.type = bf16, .layout = tensor, .indices = true},
        TopKOptions{.type = u32, .payload_words = 3},
        TopKOptions{.type = u64, .payload_words = 1, .descending = true, .indices = true},
        TopKOptions{.type = f64, .indices = true},
        TopKOptions{.type = f16, .descending = true, .indices = true},
        TopKOptions{.type = i8},
    };
    all.add(tested_in_pieces, features);
}

}  // namespace

std::vector<CatalogEntry> catalog(unsigned uses) {
    Selection all = {uses};
    add_word_scans(all);
    add_narrow_and_strided_scans(all);
    add_reductions(all);
    add_compactions(all);
    add_histograms(all);
    add_custom_functions(all);
    add_sorts(all);
    return std::move(all.entries);
}

std::vector<AnyOptions> catalog_options(unsigned uses) {
    std::vector<AnyOptions> options;
    for (const CatalogEntry& entry : catalog(uses)) {
        options.push_back(entry.options);
    }
    return options;
}

}  // namespace upsweep::verify
