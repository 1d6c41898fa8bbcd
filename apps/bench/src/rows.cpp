#include "bench/rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

#include "data.hpp"
#include "integer_affine.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::bench {
namespace {

constexpr int smallest_power = 10;
constexpr int largest_power = 28;

struct Family {
    Row row;
    /// Sizes, as powers of two. Each family has one that suits a CPU driver.
    std::vector<int> powers;
};

std::vector<int> small_and_all_from(int first) {
    std::vector<int> powers;
    for (int power = smallest_power; power <= largest_power; ++power) {
        if (power == 16 || power >= first) {
            powers.push_back(power);
        }
    }
    return powers;
}

ScanOptions sum(Type type) {
    return {.type = type, .kind = Kind::exclusive};
}

std::vector<Family> scan_families() {
    constexpr Kind exclusive = Kind::exclusive;
    const std::vector<int> usual = {16, 26};
    const std::vector<int> largest = {16, 26, 28};
    return {
        {{"scan-u32", sum(Type::u32), "scan-u32"}, small_and_all_from(smallest_power)},
        {{.family = "scan-u32-no-subgroups",
          .options = sum(Type::u32),
          .peer = "scan-u32",
          .subgroups = false},
         small_and_all_from(24)},
        {{"scan-f32", sum(Type::f32), "scan-f32"}, largest},
        {{"scan-u64", sum(Type::u64), "scan-u64"}, largest},
        {{"scan-uvec4", sum(Type::uvec4), "scan-uvec4"}, largest},
        {{"scan-affine2d", ScanOptions{.type = Type::f32, .op = Op::affine2d}, "scan-affine2d"},
         largest},
        {{"scan-custom", ScanOptions{.custom = &integer_affine()}}, usual},
        {{"scan-in-place", ScanOptions{.kind = exclusive, .in_place = true}, "scan-u32"}, largest},
        {{"scan-reproducible",
          ScanOptions{.type = Type::f32, .kind = exclusive, .reproducible = true}, "scan-f32"},
         largest},
        {{"scan-multi-pass", ScanOptions{.kind = exclusive, .algorithm = Algorithm::multi_pass},
          "scan-u32"},
         usual},
        {{"scan-reverse", ScanOptions{.kind = exclusive, .reverse = true}}, usual},
        {{.family = "scan-unaligned", .options = sum(Type::u32), .offset_words = 1}, usual},
        {{"scan-segmented", ScanOptions{.layout = Layout::head_flags}}, usual},
        {{"scan-gpu-count", ScanOptions{.kind = exclusive, .gpu_count = true}}, usual},
        // 2,048 counters of two words.
        {{"scan-counters", ScanOptions{.type = Type::u64, .layout = Layout::reset_list}}, {12}},
        {{.family = "record-own", .options = sum(Type::u32), .measure = Measure::own_recording},
         {11}},
        {{.family = "record-full", .options = sum(Type::u32), .measure = Measure::full_recording},
         {11}},
    };
}

void add_every_axis(std::vector<Family>& families, const std::vector<std::uint64_t>& shape) {
    const std::uint64_t words =
        std::reduce(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies());
    for (std::int32_t axis = 0; axis < std::ssize(shape); ++axis) {
        families.push_back(
            {{.family = fmt::format("tensor-{}-axis{}", fmt::join(shape, "x"), axis),
              .options = ScanOptions{.type = Type::f32, .layout = Layout::tensor_axis},
              .shape = shape,
              .axis = axis},
             {std::countr_zero(words)}});
    }
}

std::vector<Family> all_families() {
    std::vector<Family> families = scan_families();
    add_every_axis(families, {16, 64, 64});
    add_every_axis(families, {64, 1024, 1024});
    add_every_axis(families, {1 << 22, 16});
    add_every_axis(families, {1 << 24, 4});
    add_every_axis(families, {4, 1 << 24});
    families.insert(
        families.end(),
        {{{"reduce", ReduceOptions{}, "reduce"}, {16, 24, 26, 28}},
         {{"compact", CompactOptions{.keep = Keep::less}, "compact"}, {16, 24, 26, 28}},
         {{"sort-keys", SortOptions{}, "sort-keys"}, small_and_all_from(20)},
         {{"sort-pairs", SortOptions{.payload_words = 1}, "sort-pairs"}, small_and_all_from(20)}});
    return families;
}

Row sized(Row row, int power) {
    row.words = std::uint64_t{1} << power;
    return row;
}

/// The other operations take u32 elements, as a default scan does.
ScanOptions scan_options(const Row& row) {
    const auto* options = std::get_if<ScanOptions>(&row.options);
    return options != nullptr ? *options : ScanOptions{};
}

}  // namespace

std::string Row::name() const {
    return fmt::format("{}/2^{}", family, std::countr_zero(words));
}

std::uint64_t Row::element_words() const {
    const ScanOptions scan = scan_options(*this);
    if (scan.custom != nullptr) {
        return scan.custom->words;
    }
    if (scan.op == Op::affine2d) {
        return 6;
    }
    if (scan.type == Type::uvec4) {
        return 4;
    }
    return scan.type == Type::u64 ? 2 : 1;
}

std::uint64_t Row::count() const {
    return (words - offset_words) / element_words();
}

std::uint64_t Row::live_count() const {
    return scan_options(*this).gpu_count ? count() / 1024 : count();
}

std::uint64_t Row::copy_words() const {
    const ScanOptions scan = scan_options(*this);
    if (scan.gpu_count) {
        return std::max<std::uint64_t>(live_count(), 4);
    }
    // With head flags three words move for each element, and a copy moves two for each word.
    return scan.layout == Layout::head_flags ? words / 2 * 3 : words;
}

std::uint32_t Row::pattern() const {
    const ScanOptions scan = scan_options(*this);
    if (scan.custom != nullptr) {
        return data::pattern_odd;
    }
    if (scan.op == Op::affine2d) {
        return data::pattern_transforms;
    }
    return scan.type == Type::f32 ? data::pattern_small_floats : data::pattern_random;
}

std::vector<std::uint64_t> Row::resets() const {
    if (scan_options(*this).layout != Layout::reset_list) {
        return {};
    }
    return {count() / 3, count() / 3 * 2};
}

std::vector<Row> all_rows() {
    std::vector<Row> rows;
    for (const Family& family : all_families()) {
        for (const int power : family.powers) {
            rows.push_back(sized(family.row, power));
        }
    }
    std::ranges::stable_sort(rows, {}, &Row::words);
    return rows;
}

Result<Row> find_row(std::string_view name) {
    for (const Family& family : all_families()) {
        const bool any_size = family.row.shape.empty();
        for (const int power : any_size ? small_and_all_from(smallest_power) : family.powers) {
            if (Row row = sized(family.row, power); row.name() == name) {
                return row;
            }
        }
    }
    return internal::invalid(name, "the benchmark has no such row");
}

}  // namespace upsweep::bench
