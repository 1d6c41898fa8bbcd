#pragma once

#include <cstdint>

#include "upsweep/upsweep.hpp"

/// What the planners decide, for `upsweep info` and for tests.
namespace upsweep::internal {

enum class Path {
    /// One dispatch of one workgroup.
    one_tile,
    /// A single pass over a few tiles, with no dispatch to clear their state.
    stateless,
    single_pass,
    multi_pass,
    /// One workgroup takes all tiles in turn, in several dispatches if they are many.
    one_workgroup,
};

struct Explanation {
    Path path = Path::one_tile;
    std::uint32_t tile_elements = 0;
    std::uint32_t threads = 0;
    bool subgroups = false;
    const char* reason = "";
};

/// For a scan, of contiguous elements and with no GPU carry.
Explanation explain(const Scan& scan, std::uint64_t count);
Explanation explain(const Compact& compact, std::uint64_t count);
Explanation explain(const Sort& sort, std::uint64_t count);

const char* name_of(Path path);

}  // namespace upsweep::internal
