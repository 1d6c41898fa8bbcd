#include <gtest/gtest.h>

#include <algorithm>

#include "interface/bindings.h"
#include "misbehaviour.hpp"
#include "operations/configurations.hpp"
#include "support/results.hpp"
#include "upsweep/internal/tuning.hpp"
#include "verify/subject.hpp"

namespace upsweep::test {
namespace {

using internal::DeviceClass;
using internal::Path;
using internal::Tuning;
using verify::Case;
using verify::Start;
using verify::Subject;

/// Scratch full of this looks like published status to a kernel that has not cleared it.
constexpr std::uint32_t stale_word = 0xDEADBEEF;

struct Scenario {
    verify::AnyOptions options;
    Faults faults;
    Path path = Path::single_pass;
    /// Takes the NVIDIA row of the tuning on any device: no tickets, and ranks by atomics.
    bool as_nvidia = false;
    /// By default, enough for the stateless path at these counts.
    std::uint32_t multiprocessors = 64;
    /// Otherwise the tuning must choose the path.
    bool asks_for_path = true;
};

/// A CPU driver gains nothing by waiting.
void cut_max_polls(Tuning& tuning) {
    constexpr std::uint32_t polls = 2;
    for (internal::ElementTuning* row : {&tuning.one_word, &tuning.two_words}) {
        row->flat.polling.max_polls = polls;
        row->segmented.polling.max_polls = polls;
        row->strided.polling.max_polls = polls;
    }
    for (internal::Polling* polling :
         {&tuning.compaction.polling, &tuning.reproducible_polling, &tuning.sort_keys.polling,
          &tuning.sort_pairs.polling, &tuning.sort_wide.polling}) {
        polling->max_polls = polls;
    }
}

Subject create(const Target& target, const Scenario& scenario) {
    ScopedFaults faults(gpu(target), scenario.faults);
    internal::DeviceProfile& profile = faults.profile();
    const bool on_cpu = profile.device_class == DeviceClass::software;
    if (scenario.as_nvidia) {
        impersonate(profile, Family::h100);
    }
    // A split scan numbers each piece's tiles from 0, and a piece must reach the faulty ones.
    profile.capabilities.max_binding_bytes = 1 << 27;
    profile.multiprocessors = scenario.multiprocessors;
    Tuning tuning = internal::tuning_for(profile);
    // The ranks that use subgroups are those by ballots.
    tuning.ordered_atomics = tuning.ordered_atomics && scenario.faults.lanes == 0;
    if (on_cpu) {
        cut_max_polls(tuning);
    }
    profile.tuning = &tuning;
    const Algorithm algorithm =
        scenario.asks_for_path ? algorithm_for(scenario.path) : Algorithm::automatic;
    return must(Subject::create(gpu(target), verify::with_algorithm(scenario.options, algorithm)));
}

/// An operation that misbehaves.
class Faulty {
public:
    Faulty(const Target& target, const Scenario& scenario)
        : target_(target), scenario_(scenario), subject_(create(target, scenario)) {}

    /// The last tile is not full.
    [[nodiscard]] std::uint64_t count_of(std::uint64_t tiles) const {
        return tiles * subject_.explain(1 << 16)->tile_elements - 5;
    }

    /// Expects the right result on the right path, and gives how often the fallback ran.
    [[nodiscard]] std::uint32_t run(Case description) const {
        SCOPED_TRACE(to_string(target_) + ": " + to_string(description));
        const internal::Explanation taken = *subject_.explain(description.count);
        EXPECT_EQ(taken.path, scenario_.path);
        EXPECT_TRUE(taken.subgroups || scenario_.faults.lanes == 0);
        description.scratch = {stale_word};
        const verify::Outcome outcome = subject_.run(description);
        EXPECT_EQ(outcome.failure, "");
        return outcome.scratch.at(internal::staging_words + internal::scratch_fallbacks) -
               stale_word;
    }

    /// At the least, the tile behind each faulty one falls back.
    void expect_fallback(std::uint64_t tiles, Case description = {}) const {
        const std::uint64_t faulty_tiles = (tiles - 1) / scenario_.faults.every;
        ASSERT_GT(faulty_tiles, 0);
        description.count = count_of(tiles);
        EXPECT_GE(run(description), faulty_tiles) << tiles << " tiles on " << target_;
    }

private:
    Target target_;
    Scenario scenario_;
    Subject subject_;
};

/// The scenario on as many targets as UPSWEEP_TEST_DEPTH asks for.
std::vector<Faulty> spread(std::size_t share, const Scenario& scenario) {
    std::vector<Faulty> operations;
    std::vector<Target> taken;
    for (const Configuration& configuration : every_api_and_path(share)) {
        if (std::ranges::find(taken, configuration.target) == taken.end()) {
            taken.push_back(configuration.target);
            operations.emplace_back(configuration.target, scenario);
        }
    }
    EXPECT_FALSE(operations.empty());
    return operations;
}

/// The shaders still name the subgroup extensions, which only Vulkan is sure to have.
Faulty emulate(const Scenario& scenario) {
    return {{Api::vulkan}, scenario};
}

const Case with_carry = {.initial = Start::total, .total = true};
const Case unaligned = {.seed = 2, .offsets = {.input = 4, .output = 8, .side = 12}};
const Case repeated_keys = {.distinct_keys = 1000};

TEST(WithheldTiles, OneIn512) {
    for (const Faulty& scan : spread(0, {ScanOptions{}, {.every = 512}})) {
        scan.expect_fallback(520, with_carry);
    }
}

TEST(WithheldTiles, OneInTwo) {
    const ScanOptions options = {.type = Type::u64, .kind = Kind::exclusive};
    for (const Faulty& scan : spread(1, {options, {.every = 2}})) {
        scan.expect_fallback(100, with_carry);
        scan.expect_fallback(9, unaligned);
    }
}

TEST(WithheldTiles, AllOfUpTo128) {
    for (const Faulty& scan : spread(2, {ScanOptions{.reverse = true}, {.every = 1}})) {
        scan.expect_fallback(5, unaligned);
        const std::uint32_t tiles = 128;
        const std::uint32_t fallbacks =
            scan.run({.count = scan.count_of(tiles), .initial = Start::cpu, .total = true});
        EXPECT_GE(fallbacks, tiles - 1);
        // If none published what it found, each tile would reduce all before it: twice this.
        EXPECT_LT(fallbacks, tiles * (tiles - 1) / 4);
    }
}

TEST(WithheldTiles, KeepTheBitsOfAReproducibleSum) {
    const ScanOptions options = {.type = Type::f32, .reproducible = true};
    for (const Faulty& scan : spread(3, {options, {.every = 2}})) {
        scan.expect_fallback(12, with_carry);
    }
}

TEST(WithheldTiles, KeepTheirHeads) {
    for (const Faulty& scan :
         spread(4, {ScanOptions{.layout = Layout::head_flags}, {.every = 2}})) {
        for (const std::uint64_t spacing : {std::uint64_t{50}, scan.count_of(2)}) {
            scan.expect_fallback(40, {.initial = Start::gpu,
                                      .total = true,
                                      .flag_spacing = static_cast<std::uint32_t>(spacing)});
        }
    }
}

TEST(WithheldTiles, AlongAStridedAxis) {
    const Scenario scenario = {ScanOptions{.layout = Layout::tensor_axis}, {.every = 2}};
    for (const Faulty& scan : spread(5, scenario)) {
        for (const std::uint64_t inner : {3, 21, 37}) {
            const std::uint64_t length = scan.count_of(8) / inner;
            EXPECT_GT(
                scan.run({.count = 2 * length * inner, .shape = {2, length, inner}, .axis = 1}), 0);
        }
    }
}

TEST(WithheldTiles, InACompaction) {
    const CompactOptions options = {.keep = Keep::less, .gpu_count = true};
    for (const Faulty& compact : spread(6, {options, {.every = 2}})) {
        compact.expect_fallback(60);
        compact.expect_fallback(20, unaligned);
    }
}

TEST(WithheldTiles, InASort) {
    for (const Faulty& sort : spread(7, {SortOptions{.payload_words = 1}, {.every = 2}})) {
        sort.expect_fallback(20, repeated_keys);
        sort.expect_fallback(7, {.in_place = true, .bits = BitRange{3, 22}});
    }
}

/// Each workgroup loads its next tile while it stores the last.
TEST(WithheldTiles, InASortWithMoreTilesThanWorkgroups) {
    const Scenario scenario = {.options = SortOptions{.payload_words = 1},
                               .faults = {.every = 3},
                               .as_nvidia = true,
                               .multiprocessors = 2};
    for (const Faulty& sort : spread(7, scenario)) {
        sort.expect_fallback(7, repeated_keys);
    }
}

/// A line's look-back must end at its own first tile. At the minimum limits, lines have none.
TEST(WithheldTiles, InASortOfRowsOrSegments) {
    const auto sort_of = [](const Target& target, Layout layout) {
        return Faulty(target, {.options = SortOptions{.layout = layout},
                               .faults = {.every = 2},
                               .as_nvidia = true,
                               .asks_for_path = false});
    };
    for (const Configuration& configuration : every_api_and_path(7)) {
        const Target target = {configuration.target.api};
        const Faulty rows = sort_of(target, Layout::tensor_axis);
        const auto length = static_cast<std::uint32_t>(rows.count_of(3));
        const std::uint32_t both = 2 * length;
        EXPECT_GT(rows.run({.count = both, .shape = {2, length}}), 0);
        EXPECT_GT(sort_of(target, Layout::segments)
                      .run({.count = both + 9, .segments = {2, length, length + 7, both}}),
                  0);
    }
}

/// Each faulty tile lacks another of the three words that it publishes.
TEST(HalfWrittenStatus, CountsAsMissing) {
    const Scenario scenario = {ScanOptions{.type = Type::u64}, {.every = 2, .half_written = true}};
    for (const Faulty& scan : spread(8, scenario)) {
        scan.expect_fallback(40, with_carry);
    }
}

/// Polls miss a late tile, so the fallback reads input that may be overwritten by then.
TEST(LateTiles, InPlace) {
    const Scenario scenario = {.options = ScanOptions{.kind = Kind::exclusive, .in_place = true},
                               .faults = {.every = 2},
                               .as_nvidia = true};
    for (const Faulty& scan : spread(9, scenario)) {
        scan.expect_fallback(9, {.in_place = true});
        scan.expect_fallback(64, {.in_place = true, .initial = Start::total, .total = true});
    }
}

TEST(StatelessPath, SurvivesHalfWrittenAndStaleStatus) {
    const Scenario scenario = {
        ScanOptions{}, {.every = 5, .half_written = true}, Path::stateless, true};
    for (const Faulty& scan : spread(10, scenario)) {
        scan.expect_fallback(30, with_carry);
        scan.expect_fallback(6, unaligned);
    }
}

TEST(EmulatedSubgroups, Of64LanesScan) {
    emulate({ScanOptions{}, {.every = 3, .lanes = 64}}).expect_fallback(40, with_carry);
}

TEST(EmulatedSubgroups, Of64LanesScanByShuffles) {
    emulate({.options = ScanOptions{.layout = Layout::head_flags},
             .faults = {.every = 3, .lanes = 64},
             .as_nvidia = true})
        .expect_fallback(8, {.offsets = unaligned.offsets, .total = true, .flag_spacing = 700});
}

TEST(EmulatedSubgroups, Of128ShuffledLanesScanSegments) {
    const ScanOptions options = {.kind = Kind::exclusive, .layout = Layout::head_flags};
    emulate({options, {.every = 3, .lanes = 128, .lane_stride = 37}})
        .expect_fallback(12, {.total = true, .flag_spacing = 700});
}

TEST(EmulatedSubgroups, Of128LanesCompact) {
    emulate({CompactOptions{.element_words = 3}, {.every = 3, .lanes = 128}}).expect_fallback(20);
}

TEST(EmulatedSubgroups, Of64ShuffledLanesSort) {
    const Scenario scenario = {SortOptions{.payload_words = 1},
                               {.every = 3, .lanes = 64, .lane_stride = 37}};
    emulate(scenario).expect_fallback(10, repeated_keys);
}

/// A GPU with wide subgroups takes this path unless it is asked for another.
TEST(EmulatedSubgroups, OfEitherWidthTakeTheMultiPass) {
    const std::vector<std::pair<verify::AnyOptions, Faults>> rows = {
        {ScanOptions{.kind = Kind::exclusive}, {.lanes = 64, .lane_stride = 37}},
        {ScanOptions{.layout = Layout::head_flags}, {.lanes = 128}},
        {CompactOptions{.keep = Keep::less}, {.lanes = 64}},
        {SortOptions{}, {.lanes = 128}}};
    for (const auto& [options, faults] : rows) {
        const Subject subject = create({Api::vulkan}, {options, faults, Path::multi_pass});
        const Case description = {.count = 20'011};
        EXPECT_EQ(subject.run(description).failure, "") << verify::to_string(options);
        if (const auto taken = subject.explain(description.count)) {
            EXPECT_EQ(taken->path, Path::multi_pass);
            EXPECT_TRUE(taken->subgroups);
        }
    }
}

/// Atomics then take effect out of the threads' order, which each tile must notice and repair.
TEST(ShuffledThreads, LeaveASortByAtomicsStable) {
    const Scenario scenario = {.options = SortOptions{.payload_words = 1},
                               .faults = {.every = 3, .lane_stride = 37},
                               .as_nvidia = true};
    for (const Faulty& sort : spread(11, scenario)) {
        sort.expect_fallback(10, repeated_keys);
        sort.expect_fallback(4, {.distinct_keys = 1});
    }
}

/// Without a payload, the check is of the keys themselves.
TEST(ShuffledThreads, LeaveKeysAloneSorted) {
    const Scenario scenario = {.options = SortOptions{.type = Type::i32, .descending = true},
                               .faults = {.every = 3, .lane_stride = 37},
                               .as_nvidia = true};
    for (const Faulty& sort : spread(11, scenario)) {
        sort.expect_fallback(4);
    }
}

}  // namespace
}  // namespace upsweep::test
