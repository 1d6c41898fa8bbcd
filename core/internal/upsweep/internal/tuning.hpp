#pragma once

#include <algorithm>
#include <cstdint>

#include "upsweep/internal/backend.hpp"

/// The choices that suit a family of GPUs. core/src/tuning has a row of them for each.
namespace upsweep::internal {

enum class Threads : std::uint32_t {};
enum class Vectors : std::uint32_t {};
enum class VectorLength : std::uint32_t {};
/// Tiles polled at once.
enum class Window : std::uint32_t {};
/// Fruitless polls before a workgroup reduces the silent tile itself.
enum class MaxPolls : std::uint32_t {};

/// What becomes of a thread's vectors between their load and their store.
enum class Method : std::uint32_t {
    /// They are read again. The code is short, and needs few registers.
    reloaded,
    /// They stay in registers, and their totals are scanned in shared memory.
    held,
    /// They stay in registers, and their totals are scanned by subgroup shuffles.
    shuffled,
};

/// Planners shrink a shape that the device's limits do not allow.
struct TileShape {
    constexpr TileShape() : TileShape(Threads{}, Vectors{}, VectorLength{}, Method::reloaded) {}
    constexpr TileShape(Threads in_workgroup, Vectors of_thread, VectorLength elements, Method how)
        : threads(std::min(static_cast<std::uint32_t>(in_workgroup), 0xFFFU) & 0xFFF),
          vectors(std::min(static_cast<std::uint32_t>(of_thread), 0x7FFU) & 0x7FF),
          vector_length(std::min(static_cast<std::uint32_t>(elements), 0x7FU) & 0x7F),
          method(how) {}

    [[nodiscard]] constexpr std::uint32_t elements() const {
        return std::uint32_t{threads} * vectors * vector_length;
    }
    [[nodiscard]] constexpr TileShape with(Threads count) const {
        return {count, Vectors{vectors}, VectorLength{vector_length}, method};
    }
    [[nodiscard]] constexpr TileShape with(Vectors count) const {
        return {Threads{threads}, count, VectorLength{vector_length}, method};
    }
    [[nodiscard]] constexpr TileShape with(VectorLength length) const {
        return {Threads{threads}, Vectors{vectors}, length, method};
    }
    [[nodiscard]] constexpr bool empty() const { return threads == 0; }

    // Every host holds some 3,000 shapes, so each is one word. The rules refuse a field that is
    // full.
    std::uint32_t threads : 12;
    std::uint32_t vectors : 11;
    std::uint32_t vector_length : 7;
    Method method : 2;
};

struct TileShapes {
    /// If empty, subgroups are left unused.
    TileShape with_subgroups;
    TileShape without_subgroups;

    [[nodiscard]] constexpr bool empty() const { return without_subgroups.empty(); }
    [[nodiscard]] constexpr TileShapes or_else(const TileShapes& other) const {
        return empty() ? other : *this;
    }
};

constexpr TileShapes either(TileShape shape) {
    return {shape, shape};
}

constexpr TileShapes no_subgroups(TileShape shape) {
    return {{}, shape};
}

struct Polling {
    constexpr Polling() = default;
    constexpr Polling(Window tiles, MaxPolls polls)
        : window(static_cast<std::uint32_t>(tiles)), max_polls(static_cast<std::uint32_t>(polls)) {}

    std::uint32_t window = 0;
    std::uint32_t max_polls = 0;
};

struct TileTuning {
    /// For all paths but the single pass.
    TileShapes general;
    TileShapes single_pass;
    Polling polling;
    /// Unless it is empty, the stateless path takes this in place of `general`.
    TileShapes stateless = {};
    /// Likewise for a few tiles in place, which take two passes.
    TileShapes few_in_place = {};
    /// Unless it is empty, the stateless path takes this once each multiprocessor has a tile.
    TileShapes large_stateless = {};
};

/// For elements up to some width.
struct ElementTuning {
    TileTuning flat;
    TileTuning segmented;
    TileTuning strided;
    TileShape one_workgroup;
    TileShape column_walk;
    /// Also for a few long rows that are gathered in one dispatch.
    TileShape reduction;
    /// For lines whose elements are neighbours, and for others.
    TileShape row_reduction;
    TileShape column_reduction;
};

/// The flat single pass of narrow inputs, by their outputs. Where these are empty, all of a narrow
/// type's shapes are those of one word. Otherwise its vectors fill quads on every path.
struct NarrowTuning {
    TileShapes to_bytes;
    TileShapes to_halves;
    TileShapes to_words;
};

struct SortTuning {
    TileShapes scatter;
    Polling polling;
    /// Unless it is empty, a single pass takes this while each multiprocessor has at most two
    /// tiles.
    TileShapes small_scatter = {};
    /// Unless it is 0, a pass has only this many workgroups for each multiprocessor, which
    /// load one tile while they store another.
    std::uint32_t lasting_workgroups = 0;
};

enum class Evidence {
    /// Chosen by timing a GPU of the family.
    timed,
    /// Chosen by the statistics of the family's compiler.
    compiled,
    untried,
};

/// Where `Algorithm::automatic` takes the single pass.
enum class SinglePassUse {
    never,
    /// For scans and compactions out of place, on Vulkan.
    where_measured,
    /// For sorts too, and a few tiles take the stateless path.
    always,
};

/// Two levels of it span the workgroup of a sum that keeps its order.
inline constexpr std::uint32_t ordered_fan_in = 16;

struct Tuning {
    const char* family = "";
    Evidence evidence = Evidence::untried;
    /// The limits within which the shapes need no shrinking.
    std::uint32_t for_invocations = 0;
    std::uint32_t for_shared_bytes = 0;

    SinglePassUse single_pass_use = SinglePassUse::never;
    /// For that choice.
    const char* reason = "";
    /// Draws tile numbers from a counter, and a scan reads and writes their status with atomics.
    /// Without it they are workgroup numbers, which is fast only where workgroups start in order.
    bool tickets = true;
    /// Starts the tiles before a misaligned first element, which takes more code.
    bool aligns_tiles = false;
    /// For drivers that do not tell, as NVIDIA's on ES. A Tegra X1 has two.
    std::uint32_t fewest_multiprocessors = 2;
    /// The values that a thread combines at each level of a workgroup's scan.
    std::uint32_t fan_in = 0;
    /// The most workgroups of the multi-pass path, of other kernels that loop over tiles, and of a
    /// reduction.
    std::uint32_t max_partitions = 0;
    std::uint32_t max_looping_workgroups = 0;
    std::uint32_t max_reduction_workgroups = 0;
    /// Up to this many batches of loads for each thread, a reduction's first workgroup gathers the
    /// others' values in the same dispatch. It does so only where the stateless path is taken.
    std::uint32_t gathered_batches = 16;
    /// From this many lines on, a thread a line fills the device.
    std::uint32_t walked_lines = 0;
    /// From this many on, workgroups that each take their lines from end to end fill the device.
    std::uint32_t ample_line_sets = 0;
    /// Neighbouring lines that are read together, where fewer make enough such workgroups.
    std::uint32_t narrowest_band = 32;
    /// The driver's conversions of f16 round to nearest even, and keep denormals.
    bool exact_halves = false;
    /// The workgroups of a reduction of lines that fill the device, and the most that it has.
    std::uint32_t ample_line_workgroups = 0;
    std::uint32_t max_line_workgroups = 0;

    ElementTuning one_word;
    ElementTuning two_words;
    ElementTuning four_words;
    ElementTuning six_words;
    ElementTuning sixteen_words;
    NarrowTuning narrow;
    /// Unless it is empty, the single pass of one word takes this with the host's own `load` or
    /// `store`.
    TileShapes custom_single_pass;
    /// Its shape is fixed, since that is the order of its additions.
    Method reproducible_method = Method::reloaded;
    Polling reproducible_polling;
    /// A monotone sum takes that shape too, but outside the single pass this one, unless it is
    /// empty.
    TileShape monotone_general;

    TileTuning compaction;
    TileShape one_workgroup_compaction;
    /// Unless it is empty, the single pass with subgroups takes this where each test needs more
    /// registers: those of 64 bits, and with the host's own `keep` or `store`.
    TileShape costly_compaction;
    /// For each thread of their single pass with subgroups. They need more registers than a
    /// compaction.
    std::uint32_t most_keys_for_runs = 32;

    /// Its vectors are of words, and hold more keys that are narrow.
    TileShape histogram;
    /// The shared memory that copies of its counters may fill.
    std::uint32_t histogram_words = 0;
    /// It has this many at most, or one for each multiprocessor if that is more.
    std::uint32_t histogram_workgroups = 0;

    SortTuning sort_keys;
    SortTuning sort_pairs;
    /// Keys of 64 bits, with or without a payload.
    SortTuning sort_wide;
    TileShape sort_count;
    /// Lines up to its tile are sorted in shared memory. Odd items per thread avoid bank conflicts.
    TileShape sort_merge;
    /// Unless it is empty, longer lines up to this tile take a radix sort there, by bare atomics.
    TileShape sort_block_radix;
    /// Likewise for lines that are longer still.
    TileShape large_block_radix;
    /// Beside those, it takes the place of `sort_merge`, except in top k.
    TileShape merge_beside_radix;
    TileShape top_k_select;
    /// Shared atomics of a subgroup usually take effect in lane order, so a sort may rank by them
    /// and check the result.
    bool ordered_atomics = false;
    /// A sort has a second copy of its loads and stores for full tiles, which tests no bounds.
    bool full_tile_code = false;

    [[nodiscard]] constexpr const ElementTuning& for_words(std::uint32_t words) const {
        if (words <= 2) {
            return words == 1 ? one_word : two_words;
        }
        if (words <= 6) {
            return words <= 4 ? four_words : six_words;
        }
        return sixteen_words;
    }
};

/// The row for unknown devices, which fits the minimum limits of all three APIs.
const Tuning& portable_tuning();
const Tuning& tuning_for(const DeviceProfile& profile);

/// The first rule that a row breaks, or null.
const char* flaw_of(const Tuning& row);
const char* name_of(Evidence evidence);

}  // namespace upsweep::internal
