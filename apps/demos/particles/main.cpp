#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>

#include "blend.hpp"
#include "count_tiles.hpp"
#include "depth_keys.hpp"
#include "find_tiles.hpp"
#include "is_visible.hpp"
#include "list_tiles.hpp"
#include "scene.hpp"
#include "simulate.hpp"

namespace upsweep::demos {
namespace {

constexpr std::uint32_t tile_side = 16;
constexpr std::uint32_t sprite_words = 4;

/// As in frame.glsl.
struct Constants {
    Size size;
    Size tiles;
    std::uint32_t count = 0;
    std::uint32_t tick = 0;
    std::uint32_t elapsed = 0;
    float max_radius = 0;
};

Constants constants_of(const SceneOptions& options) {
    const Size size = options.picture.size;
    // More particles are smaller, so the smoke gets finer and the work grows slowly.
    const double radius = size.height * std::pow(options.count, -0.35);
    return {.size = size,
            .tiles = size.in_cells(tile_side),
            .count = options.count,
            .max_radius = static_cast<float>(std::min(radius, 255.0))};
}

/// The pairs of a sprite and a tile that it touches. The extra pixel allows for rounding.
std::uint64_t max_entries(const Constants& constants) {
    const auto span =
        static_cast<std::uint64_t>(std::ceil((2 * constants.max_radius + 1) / tile_side)) + 1;
    return constants.count * span * span;
}

class Smoke final : public Scene {
public:
    Smoke(standalone::Gpu& gpu, const SceneOptions& options)
        : device_(&gpu.device()),
          algorithm_(options.algorithm),
          constants_(constants_of(options)),
          pixels_(options.picture.pixels),
          buffers_(gpu) {}

    void record(Steps& steps, const Frame& frame) override {
        // On the first frame, each particle lives through its whole past.
        constants_.elapsed =
            last_tick_ ? frame.tick - *last_tick_ : std::numeric_limits<std::uint32_t>::max();
        last_tick_ = constants_.tick = frame.tick;

        steps.run(simulate_, count_, constants_, {positions_, sprites_});
        steps.run(cull_, CompactArguments{.input = sprites_,
                                          .output = visible_,
                                          .count = count_,
                                          .scratch = scratch_,
                                          .kept_count = visible_count_,
                                          .custom = {{sprites_}, Value{constants_.size}}});
        if (frame.sorted) {
            steps.run(depth_keys_, count_, constants_, {visible_, visible_count_, depths_});
            steps.run(sort_by_depth_, SortArguments{.input = depths_,
                                                    .output = depths_,
                                                    .count = count_,
                                                    .scratch = scratch_,
                                                    .payload_input = visible_,
                                                    .payload_output = visible_,
                                                    .bits = BitRange{0, 16},
                                                    .gpu_count = visible_count_});
        }
        bin_by_tile(steps);
        steps.run(blend_, tiles_ * Steps::workgroup_size, constants_,
                  {visible_, entry_sprites_, tile_starts_, pixels_});
    }

private:
    /// No pixel looks at all particles. Each sprite counts the tiles of 16 x 16 pixels that it
    /// touches, and a scan of the counts places it in one list. A sort groups that list by tile. It
    /// is stable, so each tile's sprites stay in their order. One workgroup then blends each tile.
    void bin_by_tile(Steps& steps) const {
        const auto tile_bits = static_cast<std::uint32_t>(std::bit_width(tiles_));
        steps.run(count_tiles_, count_, constants_, {visible_, visible_count_, tile_counts_});
        steps.run(place_entries_, ScanArguments{.input = tile_counts_,
                                                .output = entry_ends_,
                                                .count = count_,
                                                .scratch = scratch_,
                                                .total = entry_count_});
        steps.run(list_tiles_, count_, constants_,
                  {visible_, entry_ends_, entry_tiles_, entry_sprites_});
        steps.run(sort_by_tile_, SortArguments{.input = entry_tiles_,
                                               .output = entry_tiles_,
                                               .count = max_entries_,
                                               .scratch = scratch_,
                                               .payload_input = entry_sprites_,
                                               .payload_output = entry_sprites_,
                                               .bits = BitRange{0, tile_bits},
                                               .gpu_count = entry_count_});
        steps.run(find_tiles_, tiles_ + 1, constants_, {entry_tiles_, entry_count_, tile_starts_});
    }

    [[nodiscard]] Sort create_sort(std::uint32_t payload_words) const {
        return require(Sort::create(
            *device_,
            {.payload_words = payload_words, .gpu_count = true, .algorithm = algorithm_}));
    }

    const Device* device_;
    Algorithm algorithm_;
    Constants constants_;
    std::uint32_t count_ = constants_.count;
    std::uint32_t tiles_ = constants_.tiles.area();
    std::uint64_t max_entries_ = max_entries(constants_);
    std::optional<std::uint32_t> last_tick_;

    Range pixels_;
    Buffers buffers_;
    Range positions_ = buffers_.words(std::uint64_t{count_} * 4);
    Range sprites_ = buffers_.words(std::uint64_t{count_} * sprite_words);
    Range visible_ = buffers_.words(std::uint64_t{count_} * sprite_words);
    Range visible_count_ = buffers_.words(1);
    Range depths_ = buffers_.words(count_);
    Range tile_counts_ = buffers_.words(count_);
    Range entry_ends_ = buffers_.words(count_);
    Range entry_count_ = buffers_.words(1);
    Range entry_tiles_ = buffers_.words(max_entries_);
    Range entry_sprites_ = buffers_.words(max_entries_);
    Range tile_starts_ = buffers_.words(tiles_ + 1);

    Kernel simulate_ = require(Kernel::create(*device_, simulate()));
    Kernel depth_keys_ = require(Kernel::create(*device_, depth_keys()));
    Kernel count_tiles_ = require(Kernel::create(*device_, count_tiles()));
    Kernel list_tiles_ = require(Kernel::create(*device_, list_tiles()));
    Kernel find_tiles_ = require(Kernel::create(*device_, find_tiles()));
    Kernel blend_ = require(Kernel::create(*device_, blend()));
    Compact cull_ = require(Compact::create(
        *device_,
        {.element_words = sprite_words, .algorithm = algorithm_, .custom = &is_visible()}));
    Sort sort_by_depth_ = create_sort(sprite_words);
    Scan place_entries_ = require(Scan::create(*device_, {.algorithm = algorithm_}));
    Sort sort_by_tile_ = create_sort(1);
    Range scratch_ = buffers_.scratch(
        std::max({cull_.scratch_size(count_), sort_by_depth_.scratch_size(count_),
                  place_entries_.scratch_size(count_), sort_by_tile_.scratch_size(max_entries_)}));
};

}  // namespace
}  // namespace upsweep::demos

int main(int count, char** arguments) {
    using namespace upsweep::demos;
    return run_demo({.name = "upsweep-particles",
                     .description = "Smoke: simulated, culled, depth-sorted and blended on the GPU",
                     .counted = "particles",
                     .count = 16384,
                     .sorts = true,
                     .create = create_scene<Smoke>},
                    count, arguments);
}
