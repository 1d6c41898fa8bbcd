#include "sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "path_probe.hpp"

namespace upsweep::bench {
namespace {

constexpr std::array swept_operations = {"scan-u32",  "reduce",       "argmax",
                                         "compact",   "runs-length2", "runs-length1000",
                                         "sort-keys", "sort-pairs"};
constexpr std::uint64_t first_step = 100;

/// All operations share them, and so the stopwatch's choice of a copy for each.
std::vector<std::uint64_t> steps_up_to(std::uint64_t last) {
    std::vector<std::uint64_t> steps;
    for (std::uint64_t words = first_step; words < last; words = words * 13 / 10) {
        steps.push_back(words);
    }
    if (last >= first_step) {
        steps.push_back(last);
    }
    return steps;
}

Row swept_row(std::string_view operation, std::uint64_t words) {
    return *find_row(fmt::format("{}/{}", operation, words));
}

/// Adds the two sizes around each change of path from `low` to `high`.
void add_changes(const PathProbe& probe, std::string_view operation, std::uint64_t low,
                 std::uint64_t high, std::set<std::uint64_t>& sizes) {
    if (probe.path_of(swept_row(operation, low)) == probe.path_of(swept_row(operation, high))) {
        return;
    }
    if (low + 1 == high) {
        sizes.insert({low, high});
        return;
    }
    const std::uint64_t middle = (low + high) / 2;
    add_changes(probe, operation, low, middle, sizes);
    add_changes(probe, operation, middle, high, sizes);
}

}  // namespace

std::vector<Row> sweep_rows(const Device& device, Algorithm algorithm, std::uint64_t max_words) {
    const std::vector<std::uint64_t> steps = steps_up_to(std::min(max_words, most_words));
    std::vector<Row> rows;
    for (const std::string_view operation : swept_operations) {
        verify::AnyOptions options = swept_row(operation, first_step).options;
        default_algorithm(options, algorithm);
        const PathProbe probe(device, options);
        std::set<std::uint64_t> sizes(steps.begin(), steps.end());
        for (std::size_t i = 1; i < steps.size(); ++i) {
            add_changes(probe, operation, steps[i - 1], steps[i], sizes);
        }
        for (const std::uint64_t words : sizes) {
            rows.push_back(swept_row(operation, words));
        }
    }
    std::ranges::stable_sort(rows, {}, &Row::words);
    return rows;
}

}  // namespace upsweep::bench
