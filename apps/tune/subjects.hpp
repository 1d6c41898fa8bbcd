#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fields.hpp"
#include "upsweep/types.hpp"

namespace upsweep::tune {

/// A benchmark row, and the fields that decide its time.
struct Subject {
    std::string family;
    /// The path of the tile's shape, or of its pair of shapes.
    std::string tile;
    /// The paths of further fields.
    std::vector<std::string> knobs = {};
    Algorithm algorithm = Algorithm::automatic;
    /// Its part of the time budget, against the others'.
    unsigned weight = 1;
};

/// The u32 scan on one path. It also decides the fields that all operations share.
Subject deciding_subject(Algorithm algorithm);
/// The rest, most important first, on the path that the row prefers.
std::vector<Subject> further_subjects(const Tuning& row);

/// Rows that differ from `row` in the subject's tile: a coarse grid that a search starts from.
std::vector<Tuning> seeds(const Tuning& row, const Subject& subject, bool has_subgroups);
/// Rows that are one step from `row`, in one of the subject's fields.
std::vector<Tuning> neighbours(const Tuning& row, const Subject& subject, bool has_subgroups);

}  // namespace upsweep::tune
