#include "verify/parity_cases.hpp"

namespace upsweep::verify {

Case ParityCase::sized(std::uint64_t count, std::uint64_t seed) const {
    Case result = description;
    result.count = count;
    result.seed = seed;
    result.gpu_count = count - count / 8;
    const auto* scan = std::get_if<ScanOptions>(&options);
    if (scan != nullptr && scan->layout == Layout::reset_list) {
        result.resets = {count / 5, count / 5, count / 2};
    }
    if (scan != nullptr && scan->layout == Layout::tensor_axis) {
        result.shape = {2, count / 6, 3};
        result.count = count / 6 * 6;
    }
    return result;
}

std::vector<ParityCase> parity_cases() {
    constexpr Offsets unaligned = {4, 12, 8, 20, 4};
    return {
        {"scan-u32",
         ScanOptions{.kind = Kind::exclusive},
         {.initial = Start::cpu, .total = true},
         false},
        {"scan-u64-resets",
         ScanOptions{.type = Type::u64, .layout = Layout::reset_list},
         {.offsets = unaligned, .initial = Start::total}},
        {"scan-i32-heads",
         ScanOptions{
             .type = Type::i32, .op = Op::max, .layout = Layout::head_flags, .gpu_count = true},
         {.total = true, .flag_spacing = 3000}},
        {"scan-f32-tensor",
         ScanOptions{.type = Type::f32, .layout = Layout::tensor_axis},
         {.axis = 1}},
        {"scan-f32-reproducible",
         ScanOptions{.type = Type::f32, .reproducible = true},
         {.initial = Start::gpu, .total = true}},
        {"scan-f64", ScanOptions{.type = Type::f64}},
        {"scan-uvec4-in-place",
         ScanOptions{.type = Type::uvec4, .in_place = true},
         {.in_place = true, .total = true}},
        {"scan-affine2d-reverse",
         ScanOptions{.type = Type::f32, .op = Op::affine2d, .reverse = true}},
        {"reduce-i64",
         ReduceOptions{.type = Type::i64, .op = Op::mul},
         {.offsets = unaligned},
         false},
        {"compact-f32", CompactOptions{.type = Type::f32, .keep = Keep::less}, {}, false},
        {"compact-flags", CompactOptions{.element_words = 3, .gpu_count = true}},
        {"sort-f32-pairs",
         SortOptions{.type = Type::f32, .payload_words = 1},
         {.distinct_keys = 999},
         false},
    };
}

}  // namespace upsweep::verify
