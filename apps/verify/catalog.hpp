#pragma once

#include <string>
#include <vector>

#include "verify/any_options.hpp"
#include "verify/case.hpp"

/// Every kind of operation with its options. Each check takes its entries from here. Compiling
/// takes a driver longer than running does, so one entry stands for several options.
namespace upsweep::verify {

/// The checks that take an entry, as bits.
enum Use : unsigned {
    /// `upsweep parity`. In each column it takes one path, unless it is the only case.
    in_parity = 1U << 0,
    /// With `in_parity`: it takes every path on a GPU, or on a CPU driver too.
    every_path_on_a_gpu = 1U << 1,
    every_path = 1U << 2,
    /// Other vendors' compilers, with their limits on spills and length.
    for_vendors = 1U << 3,
    /// The benchmark's row `create-NAME`.
    creation_timed = 1U << 4,
    /// The tests of the planners, and of results at all sizes.
    tested = 1U << 5,
    /// The same under a low limit on bindings, which splits the long calls. Between them, these
    /// have each stored type, output type, layout and optional output with each operation that
    /// takes it.
    tested_in_pieces = 1U << 6,
};

struct CatalogEntry {
    /// Unique among the entries of one use. The tests name theirs by the options.
    std::string name;
    unsigned uses = 0;
    AnyOptions options;
    /// For parity, which adds the count. An extent of 0 stands for what that leaves.
    Case description = {};
};

/// The entries that have any of these uses.
std::vector<CatalogEntry> catalog(unsigned uses);
std::vector<AnyOptions> catalog_options(unsigned uses);

}  // namespace upsweep::verify
