#pragma once

#include <utility>

#include "tile/shared_memory.hpp"
#include "upsweep/types.hpp"

/// What the kernels demand of a tuning row. Each family's file asserts that its rows have no flaw.
namespace upsweep::internal::rules {

class Findings {
public:
    constexpr void require(bool holds, const char* rule) {
        first_ = first_ == nullptr && !holds ? rule : first_;
    }
    [[nodiscard]] constexpr const char* first() const { return first_; }

private:
    const char* first_ = nullptr;
};

constexpr std::uint32_t no_shared_words(const Parameters& /*kernel*/, std::uint32_t /*words*/) {
    return 0;
}

/// What a shape is used for.
struct Use {
    SharedWords shared_words = no_shared_words;
    std::uint32_t value_words = 1;
    bool segmented = false;
    std::uint32_t longest_vector = 1;
    /// A thread keeps a bit for each of its elements in some kernels.
    std::uint32_t most_own_elements = 256;
    bool ranks_by_ballots = false;
};

constexpr bool is_power_of_two(std::uint32_t number) {
    return number != 0 && (number & (number - 1)) == 0;
}

constexpr void check_shape(Findings& findings, const Tuning& row, const TileShape& shape,
                           const Use& use, std::uint32_t lanes = 1) {
    findings.require(is_power_of_two(shape.threads) && shape.threads >= 32,
                     "threads are a power of two, from 32");
    findings.require(shape.threads <= row.for_invocations, "threads are within the row's limit");
    findings.require(shape.vectors >= 1 && shape.vectors <= shape.threads,
                     "a thread has at least one vector, and no more than there are threads");
    findings.require(!use.segmented || shape.vectors <= 32,
                     "a thread of a segmented scan has at most 32 vectors");
    findings.require(
        is_power_of_two(shape.vector_length) && shape.vector_length <= use.longest_vector,
        "a vector's length is a power of two that suits its elements");
    findings.require(shape.vectors * shape.vector_length <= use.most_own_elements,
                     "a thread has no more elements than bits for them");
    findings.require(shape.method != Method::shuffled || lanes > 1, "shuffles need subgroups");
    Parameters kernel = with_shape({}, shape, lanes);
    kernel.segmented = use.segmented;
    kernel.fan_in = std::max(row.fan_in, 2U);
    findings.require(
        bytes_of_words(use.shared_words(kernel, use.value_words)) <= row.for_shared_bytes,
        "shared memory is within the row's limit");
}

constexpr void check_shapes(Findings& findings, const Tuning& row, const TileShapes& shapes,
                            const Use& use) {
    if (!shapes.with_subgroups.empty()) {
        Use with_subgroups = use;
        // A ballot ranks one element of each lane.
        with_subgroups.longest_vector = use.ranks_by_ballots ? 1 : use.longest_vector;
        check_shape(findings, row, shapes.with_subgroups, with_subgroups, 32);
    }
    check_shape(findings, row, shapes.without_subgroups, use);
}

constexpr void check_polling(Findings& findings, const Polling& polling) {
    findings.require(polling.window >= 1 && polling.max_polls >= 1, "a look-back polls");
}

constexpr void check_tiles(Findings& findings, const Tuning& row, const TileTuning& tiles,
                           const Use& use) {
    check_shapes(findings, row, tiles.general, use);
    check_shapes(findings, row, tiles.single_pass, use);
    check_polling(findings, tiles.polling);
    check_shapes(findings, row, tiles.stateless.or_else(tiles.general), use);
    check_shapes(findings, row, tiles.large_stateless.or_else(tiles.general), use);
    check_shapes(findings, row, tiles.few_in_place.or_else(tiles.general), use);
}

constexpr void check_elements(Findings& findings, const Tuning& row, std::uint32_t words,
                              std::uint32_t longest_vector) {
    const ElementTuning& elements = row.for_words(words);
    const Use segmented = {scan_words, words, true, longest_vector, 64};
    check_tiles(findings, row, elements.flat, {scan_words, words, false, longest_vector});
    check_tiles(findings, row, elements.segmented, segmented);
    check_tiles(findings, row, elements.strided, segmented);
    findings.require(elements.strided.general.with_subgroups.empty() &&
                         elements.strided.single_pass.with_subgroups.empty(),
                     "a strided axis uses no subgroups");
    check_shape(findings, row, elements.one_workgroup, segmented);
    check_shape(findings, row, elements.column_walk, {});
    check_shape(findings, row, elements.reduction,
                {collective_words, words, false, longest_vector});
    check_shape(findings, row, elements.row_reduction,
                {line_reduction_words, words, false, longest_vector});
    check_shape(findings, row, elements.column_reduction, {line_reduction_words, words});
}

constexpr void check_sort(Findings& findings, const Tuning& row, const SortTuning& sort,
                          std::uint32_t key_words) {
    check_shapes(findings, row, sort.scatter, {scatter_words, 2});
    check_shapes(findings, row, sort.small_scatter.or_else(sort.scatter), {scatter_words, 2});
    check_polling(findings, sort.polling);
    for (const TileShape& shape : {sort.scatter.with_subgroups, sort.scatter.without_subgroups}) {
        findings.require(
            shape.empty() ||
                (2 * shape.threads >= radix && shape.elements() * key_words >= 8 * radix &&
                 shape.elements() <= 1U << 16),
            "a sort has at least 128 threads, and from 2,048 words to 65,536 keys in a tile");
    }
}

constexpr const char* flaw_of(const Tuning& row) {
    Findings findings;
    findings.require(is_power_of_two(row.fan_in) && row.fan_in >= 4,
                     "the fan-in is a power of two, from 4");
    findings.require(row.max_partitions >= 1 && row.max_looping_workgroups >= 1 &&
                         row.max_reduction_workgroups >= 1 && row.ample_line_workgroups >= 1 &&
                         row.max_line_workgroups >= 1 && row.fewest_multiprocessors >= 1,
                     "there is a workgroup");
    findings.require(row.reproducible_method != Method::shuffled,
                     "a reproducible sum uses no subgroups");
    check_polling(findings, row.reproducible_polling);
    if (const TileShape& shape = row.monotone_general; !shape.empty()) {
        check_shape(findings, row, shape, {scan_words, 1, true, 4, 64});
        findings.require(shape.threads <= ordered_fan_in * ordered_fan_in,
                         "a monotone sum has at most 256 threads");
    }
    check_elements(findings, row, 1, 4);
    check_elements(findings, row, 2, 4);
    check_elements(findings, row, 4, 2);
    check_elements(findings, row, 6, 2);
    check_elements(findings, row, max_element_words, 1);
    for (const auto& [shapes, longest_vector] :
         {std::pair{row.narrow.to_bytes, 16U}, std::pair{row.narrow.to_halves, 8U},
          std::pair{row.narrow.to_words, 4U}}) {
        check_shapes(findings, row, shapes.or_else(row.one_word.flat.single_pass),
                     {scan_words, 1, false, longest_vector, 512});
    }
    check_shapes(findings, row, row.custom_single_pass.or_else(row.one_word.flat.single_pass),
                 {scan_words, 1, false, 4});
    check_shape(findings, row, row.histogram, {no_shared_words, 1, false, 4});
    findings.require(row.histogram_words >= 4, "a histogram has counters in shared memory");
    const Use compaction = {compact_words, 1, false, 4, 32, true};
    check_tiles(findings, row, row.compaction, compaction);
    check_shape(findings, row, row.one_workgroup_compaction, compaction);
    check_shapes(findings, row, {row.costly_compaction, row.one_workgroup_compaction}, compaction);
    check_sort(findings, row, row.sort_keys, 1);
    check_sort(findings, row, row.sort_pairs, 1);
    check_sort(findings, row, row.sort_wide, 2);
    check_shape(findings, row, row.sort_count, {});
    check_shape(findings, row, row.sort_merge, {merge_words, 1, false, 1, 32});
    if (const TileShape& shape = row.sort_block_radix; !shape.empty()) {
        check_shape(findings, row, row.merge_beside_radix, {merge_words, 1, false, 1, 32});
        check_shape(findings, row, shape, {block_radix_words, 1, false, 1, 32});
        findings.require(
            2 * shape.threads >= radix && shape.elements() > row.merge_beside_radix.elements(),
            "a radix sort in shared memory has at least 128 threads, and more keys than a merge");
    }
    if (const TileShape& shape = row.large_block_radix; !shape.empty()) {
        check_shape(findings, row, shape, {block_radix_words, 1, false, 1, 32});
        findings.require(!row.sort_block_radix.empty() &&
                             shape.threads >= row.sort_block_radix.threads &&
                             shape.elements() > row.sort_block_radix.elements(),
                         "a second radix sort in shared memory is larger than the first");
    }
    check_shape(findings, row, row.top_k_select, {no_shared_words, 1, false, 1, 32});
    findings.require(2 * row.top_k_select.threads >= radix, "top k has at least 128 threads");
    return findings.first();
}

}  // namespace upsweep::internal::rules
