#include "subjects.hpp"

#include <algorithm>
#include <array>

namespace upsweep::tune {
namespace {

using internal::Method;
using internal::Polling;
using internal::Threads;
using internal::TileShape;
using internal::VectorLength;
using internal::Vectors;

constexpr std::array methods = {Method::shuffled, Method::held, Method::reloaded};

template <typename Value>
Value* find(Tuning& row, const std::string& path) {
    const std::vector<Field> fields = fields_of(row);
    const auto field = std::ranges::find(fields, path, &Field::path);
    const auto* place = field == fields.end() ? nullptr : std::get_if<Value*>(&field->place);
    return place == nullptr ? nullptr : *place;
}

/// A tile's shape, and whether it is the one for subgroups.
struct Tile {
    TileShape shape;
    bool subgroups = false;
};

TileShape& plain_shape(Tuning& row, const Subject& subject) {
    auto* only = find<TileShape>(row, subject.tile);
    return only != nullptr ? *only : *find<TileShape>(row, subject.tile + ".without_subgroups");
}

Tile tile_of(Tuning row, const Subject& subject, bool has_subgroups) {
    const auto* shape = find<TileShape>(row, subject.tile + ".with_subgroups");
    if (has_subgroups && shape != nullptr && !shape->empty()) {
        return {*shape, true};
    }
    return {plain_shape(row, subject), false};
}

Tuning with_tile(Tuning row, const Subject& subject, const Tile& tile, bool has_subgroups) {
    auto* shape = find<TileShape>(row, subject.tile + ".with_subgroups");
    if (has_subgroups && shape != nullptr) {
        *shape = tile.subgroups ? tile.shape : TileShape{};
    }
    if (!tile.subgroups) {
        plain_shape(row, subject) = tile.shape;
    }
    return row;
}

std::vector<Tile> steps_from(const Tile& tile) {
    std::vector<Tile> tiles;
    const auto step = [&]() -> TileShape& { return tiles.emplace_back(tile).shape; };
    const TileShape& shape = tile.shape;
    for (const std::uint32_t vectors :
         {shape.vectors * 2U, shape.vectors / 2U * 3, shape.vectors / 4U * 3, shape.vectors / 2U}) {
        step() = shape.with(Vectors{vectors});
    }
    step() = shape.with(Threads{shape.threads * 2U});
    step() = shape.with(Threads{shape.threads / 2U});
    step() = shape.with(VectorLength{shape.vector_length * 2U});
    step() = shape.with(VectorLength{shape.vector_length / 2U});
    for (const Method method : methods) {
        step().method = method;
    }
    tiles.push_back({shape, !tile.subgroups});
    return tiles;
}

std::vector<bool> steps_from(bool value) {
    return {!value};
}

std::vector<std::uint32_t> steps_from(std::uint32_t value) {
    return {value * 2, value / 2};
}

std::vector<Polling> steps_from(Polling polling) {
    std::vector<Polling> steps(5, polling);
    steps[0].window *= 2;
    steps[1].window = polling.window * 3 / 4;
    steps[2].window /= 2;
    steps[3].max_polls *= 2;
    steps[4].max_polls /= 2;
    return steps;
}

template <typename Value>
void turn_knob(std::vector<Tuning>& rows, Tuning row, const std::string& path) {
    if (auto* value = find<Value>(row, path)) {
        for (const Value step : steps_from(*value)) {
            *value = step;
            rows.push_back(row);
        }
    }
}

Subject tiled(std::string family, const std::string& tiles, bool single_pass) {
    if (single_pass) {
        return {std::move(family), tiles + ".single_pass", {tiles + ".polling"}};
    }
    return {std::move(family), tiles + ".general"};
}

}  // namespace

Subject deciding_subject(Algorithm algorithm) {
    const bool single_pass = algorithm == Algorithm::single_pass;
    Subject subject = tiled("scan-u32", "one_word.flat", single_pass);
    subject.knobs.insert(subject.knobs.begin(),
                         {single_pass ? "tickets" : "max_partitions", "fan_in"});
    subject.algorithm = algorithm;
    subject.weight = single_pass ? 5 : 2;
    return subject;
}

std::vector<Subject> further_subjects(const Tuning& row) {
    const bool single_pass = row.single_pass_use != internal::SinglePassUse::never;
    return {
        {"sort-pairs", "sort_pairs.scatter", {"ordered_atomics", "full_tile_code"}},
        {"sort-keys", "sort_keys.scatter"},
        tiled("compact", "compaction", single_pass),
        {"reduce", "one_word.reduction", {"max_reduction_workgroups"}},
        tiled("scan-u64", "two_words.flat", single_pass),
        tiled("scan-uvec4", "four_words.flat", single_pass),
        tiled("scan-segmented", "one_word.segmented", single_pass),
    };
}

std::vector<Tuning> seeds(const Tuning& row, const Subject& subject, bool has_subgroups) {
    std::vector<Tuning> rows;
    Tile tile = tile_of(row, subject, has_subgroups);
    for (const std::uint32_t vectors : {8, 16, 32}) {
        for (const Method method : {Method::shuffled, Method::held}) {
            tile.shape = tile.shape.with(Vectors{vectors});
            tile.shape.method = method;
            rows.push_back(with_tile(row, subject, tile, has_subgroups));
        }
    }
    return rows;
}

std::vector<Tuning> neighbours(const Tuning& row, const Subject& subject, bool has_subgroups) {
    std::vector<Tuning> rows;
    for (const std::string& knob : subject.knobs) {
        turn_knob<bool>(rows, row, knob);
        turn_knob<std::uint32_t>(rows, row, knob);
        turn_knob<Polling>(rows, row, knob);
    }
    for (const Tile& tile : steps_from(tile_of(row, subject, has_subgroups))) {
        if (!tile.shape.empty()) {
            rows.push_back(with_tile(row, subject, tile, has_subgroups));
        }
    }
    return rows;
}

}  // namespace upsweep::tune
