#include "sort_rig.hpp"
#include "support/results.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::test {
namespace {

std::uint32_t longest_short_line(const Rig& rig) {
    return rig.subject().explain(1).value().tile_elements;
}

Case rows(std::uint64_t count, std::uint64_t length) {
    return {.count = count * length, .shape = {count, length}};
}

Case segments(std::uint32_t first, const Words& lengths, std::uint32_t behind = 0) {
    Words offsets = {first};
    for (const std::uint32_t length : lengths) {
        offsets.push_back(offsets.back() + length);
    }
    return {.count = offsets.back() + behind, .distinct_keys = 300, .segments = offsets};
}

TEST(SortedRows, HaveOneOrderAtEveryLength) {
    const SortOptions options = {
        .type = Type::f32, .payload_words = 1, .layout = Layout::tensor_axis, .indices = true};
    for (Configuration configuration : for_lines(every_api_and_path(1))) {
        configuration.max_workgroups = 3;
        const Rig rig(configuration, options);
        expect_indices(rig,
                       {.count = 3, .shape = {3}, .input = {f32_infinity, f32_one, f32_infinity}},
                       {1, 0, 2});
        const std::uint64_t limit = longest_short_line(rig);
        for (Case description :
             {rows(5, 1), rows(2, 7), rows(700, 13), rows(5, limit / 2 + 1), rows(4, limit),
              rows(4, limit + 1), rows(2, rig.tile()), rows(2, 4 * rig.tile() + 1)}) {
            description.input = special_floats(description.count);
            EXPECT_TRUE(rig.passes(description));
            description.in_place = true;
            description.without_output = description.shape[0] == 4;
            EXPECT_TRUE(rig.passes(description));
        }
    }
}

void expect_right_segments(const Rig& rig) {
    EXPECT_TRUE(
        rig.gives({.count = 6, .in_place = true, .segments = {4, 6}, .input = {3, 2, 9, 9, 5, 4}},
                  {3, 2, 9, 9, 4, 5}));
    EXPECT_TRUE(rig.gives({.count = 3, .segments = {0, 0, 3, 3}, .input = {1, 5, 2}}, {1, 2, 5}));
    const std::uint32_t limit = longest_short_line(rig);
    const auto tile = static_cast<std::uint32_t>(rig.tile());
    Words skewed(3000, 2);
    skewed[1500] = 5 * tile + 3;
    for (Case description :
         {segments(9, {}, 5000), segments(0, Words(20'000, 0), 3), segments(0, skewed),
          segments(3 * limit, {limit, 0, limit + 1, 1, limit - 1, limit, tile + 1, 5},
                   3 * limit)}) {
        EXPECT_TRUE(rig.passes(description));
        description.in_place = true;
        description.bits = {3, 22};
        description.gpu_count = description.segments.size() * 2 / 3;
        EXPECT_TRUE(rig.passes(description));
    }
}

/// All that is written may hold anything, but the guards around it may not change, nor the output
/// past the greatest offset.
void expect_wrong_offsets_to_stay_in_bounds(const Rig& rig, const Words& offsets,
                                            const Words& keys = special_floats(6000)) {
    constexpr std::uint32_t unwritten = 0xABABABAB;
    const std::size_t count = keys.size();
    const Sort& sort = std::get<Sort>(rig.subject().operation());
    verify::Trial trial(rig.gpu());
    const auto written = [&](std::string_view name, std::uint64_t words,
                             Words verify::Outcome::*report = nullptr) {
        return trial.add(
            {.name = name, .before = Words(words, unwritten), .scratch = true, .report = report});
    };
    const auto given = [&trial](std::string_view name, const Words& words) {
        return trial.add({.name = name, .before = words});
    };
    const SortArguments arguments = {
        .input = given("input", keys),
        .output = written("output", count, &verify::Outcome::output),
        .count = count,
        .scratch = written("scratch", sort.scratch_size(count) / 4),
        .payload_input = given("payload input", special_floats(2 * count)),
        .payload_output = written("payload output", 2 * count),
        .gpu_count = given("count", {UINT32_MAX}),
        .segments = {given("offsets", offsets), offsets.size() - 1}};
    trial.set_call([&](Encoder& encoder) { return sort.record(encoder, arguments); });
    const verify::Outcome outcome = trial.run();
    EXPECT_EQ(outcome.failure, "");
    ASSERT_EQ(outcome.output.size(), count);
    for (std::size_t i = std::ranges::max(offsets); i < count; ++i) {
        ASSERT_EQ(outcome.output[i], unwritten) << i;
    }
}

TEST(SortedSegments, MayBeEmptySkewedOrWrong) {
    const SortOptions options = {.payload_words = 2, .gpu_count = true, .layout = Layout::segments};
    for (const Configuration& configuration : for_lines(every_api_and_path(2))) {
        const Rig rig(configuration, options);
        expect_right_segments(rig);
        expect_wrong_offsets_to_stay_in_bounds(rig, {5000, 10, UINT32_MAX, 7, 6001});
        Words overlapping;
        for (std::uint32_t i = 0; i < 200; ++i) {
            overlapping.insert(overlapping.end(), {i, 6000 - 7 * i});
        }
        expect_wrong_offsets_to_stay_in_bounds(rig, overlapping);
    }
}

/// NVIDIA's rows have a radix sort in shared memory, and a single pass for rows.
std::vector<Configuration> as_h100(std::size_t share) {
    std::vector<Configuration> configurations = one_configuration(share);
    if (depth() != Depth::quick) {
        configurations = every_api_and_path(share);
    }
    for (Configuration& configuration : configurations) {
        configuration = {configuration.target, internal::Path::stateless, Family::h100};
    }
    return configurations;
}

/// The tiles of the sorts in shared memory, of which the first merges.
Words short_tiles(const Rig& rig) {
    Words tiles = {longest_short_line(rig)};
    for (;;) {
        const internal::Explanation next = rig.subject().explain(tiles.back() + 1).value();
        if (next.path != internal::Path::one_tile) {
            return tiles;
        }
        tiles.push_back(next.tile_elements);
    }
}

TEST(SortedRows, TakeARadixSortInSharedMemoryAndThenASinglePass) {
    const SortOptions options = {.type = Type::u64, .layout = Layout::tensor_axis, .indices = true};
    for (const Configuration& configuration : as_h100(0)) {
        const Rig rig(configuration, options);
        std::vector<Case> cases = {rows(2, 2 * rig.tile() + 5)};
        for (const std::uint32_t tile : short_tiles(rig)) {
            cases.insert(cases.end(), {rows(2, tile), rows(3, tile + 1)});
        }
        for (Case& description : cases) {
            EXPECT_TRUE(rig.passes(description));
            description.in_place = true;
            description.distinct_keys = 300;
            description.bits = {13, 37};
            EXPECT_TRUE(rig.passes(description));
        }
    }
}

TEST(SortedSegments, MayBeOfEveryClassOfLength) {
    const SortOptions options = {.payload_words = 2, .gpu_count = true, .layout = Layout::segments};
    for (const Configuration& configuration : as_h100(0)) {
        const Rig rig(configuration, options);
        const std::uint32_t limit = short_tiles(rig).back();
        Words lengths = {0, 3, 2 * limit};
        for (const std::uint32_t tile : short_tiles(rig)) {
            lengths.insert(lengths.end(), {tile + 1, tile, tile - 70});
        }
        Case description = segments(7, lengths, 9);
        EXPECT_TRUE(rig.passes(description));
        description.in_place = true;
        EXPECT_TRUE(rig.passes(description));
        expect_wrong_offsets_to_stay_in_bounds(rig, {0, 3000, 1, 3001, 2, 6000, 3, 6000});

        // These overfill the list of medium lines.
        Words overlapping;
        for (std::uint32_t i = 0; i < 20; ++i) {
            overlapping.insert(overlapping.end(), {i, i % 2 == 0 ? 6000 : 2000U});
        }
        expect_wrong_offsets_to_stay_in_bounds(rig, overlapping);

        // A pass over the longer line would give the shorter one other keys than were counted.
        const std::uint32_t half = 2 * limit;
        Words keys(half, 0xFFFF);
        keys.resize(4 * std::size_t{half});
        expect_wrong_offsets_to_stay_in_bounds(rig, {half, 2 * half, 0, 2 * half}, keys);
    }
}

/// A CPU driver lacks the shared memory for NVIDIA's larger radix tile.
TEST(SortedSegments, TakeEachOfTwoRadixTiles) {
    for (const Configuration& configuration : as_h100(2)) {
        standalone::Gpu& device = gpu(configuration.target);
        ScopedProfile profile(device);
        impersonate(*profile, Family::h100);
        internal::Tuning tuning = internal::tuning_for(*profile);
        tuning.large_block_radix = tuning.sort_block_radix = tuning.merge_beside_radix;
        tuning.sort_block_radix.vectors = 8;
        tuning.large_block_radix.vectors = 16;
        profile->tuning = &tuning;
        const auto subject = must(verify::Subject::create(
            device, SortOptions{.payload_words = 1, .layout = Layout::segments}));
        const std::uint32_t lower = tuning.sort_block_radix.elements();
        const std::uint32_t upper = tuning.large_block_radix.elements();
        ASSERT_EQ(subject.explain(lower).value().tile_elements, lower);
        ASSERT_EQ(subject.explain(lower + 1).value().tile_elements, upper);
        for (Case description :
             {segments(5, {upper, lower, 9, lower + 1, upper + 1, lower - 1, upper - 1}),
              segments(0, {lower}), segments(0, {lower + 1})}) {
            description.in_place = true;
            EXPECT_EQ(subject.run(description).failure, "") << to_string(description);
        }
    }
}

TEST(SortedBytes, KeepTheirNeighboursAndTheirTiesWithPadding) {
    for (const Configuration& configuration : every_api_and_path(3)) {
        const Rig rig(configuration, SortOptions{.type = Type::u8, .indices = true});
        expect_indices(rig, {.count = 3, .offsets = {1, 2}, .input = {255, 0, 255}}, {1, 0, 2});
        expect_right_at_all_sizes(rig);
    }
}

TEST(SortedDoubles, TellTheLeastDenormalFromZero) {
    const Words keys = {0, sign_bit, 1, sign_bit, 0, 0, 1, 0, ~0U, ~0U, 0, sign_bit, ~0U, f32_nan};
    for (const Configuration& configuration : every_api_and_path(4)) {
        const Rig rig(configuration,
                      SortOptions{.type = Type::f64, .descending = true, .indices = true});
        expect_indices(rig, {.count = 7, .input = keys}, {4, 6, 3, 0, 2, 5, 1});
        Words many;
        while (many.size() < 5 * rig.tile()) {
            many.insert(many.end(), keys.begin(), keys.end());
        }
        EXPECT_TRUE(rig.passes({.count = many.size() / 2, .input = many}));
    }
}

}  // namespace
}  // namespace upsweep::test
