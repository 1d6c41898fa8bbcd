#pragma once

#include <cstdint>

#include "recipes/host.hpp"

/// Jobs that emulators have. Each takes one call, and no kernel of the host's.
namespace recipe {

using upsweep::Range;

enum class Topology : std::uint32_t { strip, fan };

struct TriangleList {
    /// u32, three for each triangle.
    Range indices;
    /// A `VkDrawIndexedIndirectCommand`, or GL's like of it.
    Range draw;
};

/// `first` and `count` count the u16 in `indices`, of which 0xFFFF restarts.
TriangleList list_triangles(Host& host, Range indices, std::uint32_t first, std::uint32_t count,
                            Topology topology);

struct IndexList {
    Range indices;
    Range count;
};

IndexList list_set_bits(Host& host, Range mask, std::uint64_t bits);

/// Gives the least and the greatest `firstIndex` of as many draws as `draw_count` says.
Range first_index_bounds(Host& host, Range draws, std::uint32_t stride, Range draw_count,
                         std::uint32_t max_draws);

struct Buckets {
    Range counts;
    Range offsets;
};

/// Of keys that are bytes.
Buckets count_buckets(Host& host, Range keys);

/// Gives 256 counts. `pitch` counts pixels.
Range luminance_histogram(Host& host, Range image, std::uint32_t width, std::uint32_t height,
                          std::uint32_t pitch);

/// Lists the first `capacity` visible spheres, and sets the instance count of `draw` to match.
IndexList cull(Host& host, Range spheres, Range planes, std::uint64_t capacity, Range draw);

}  // namespace recipe
