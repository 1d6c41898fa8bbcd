#include <algorithm>

#include "bend.hpp"
#include "develop.hpp"
#include "plot.hpp"
#include "reach.hpp"
#include "scene.hpp"
#include "wipe.hpp"

namespace upsweep::demos {
namespace {

constexpr std::uint64_t transform_words = 6;
constexpr std::uint32_t glow_cell_side = 12;

/// As in frame.glsl.
struct Constants {
    Size size;
    Size glow_size;
    std::uint32_t links = 0;
    std::uint32_t tick = 0;
};

class Curve final : public Scene {
public:
    Curve(standalone::Gpu& gpu, const SceneOptions& options)
        : device_(&gpu.device()),
          algorithm_(options.algorithm),
          constants_{.size = options.picture.size,
                     .glow_size = options.picture.size.in_cells(glow_cell_side),
                     .links = options.count},
          pixels_(options.picture.pixels),
          buffers_(gpu) {}

    void record(Steps& steps, const Frame& frame) override {
        constants_.tick = frame.tick;
        steps.run(bend_, count_, constants_, {links_});
        steps.run(compose_, ScanArguments{links_, chain_, count_, scratch_});
        steps.run(reach_, count_, constants_, {chain_, reaches_});
        steps.run(bound_, ReduceArguments{reaches_, bounds_, count_, scratch_});
        steps.run(wipe_, cells_, constants_, {canvas_});
        steps.run(plot_, count_, constants_, {chain_, bounds_, canvas_});
        steps.run(develop_, constants_.size.area(), constants_, {canvas_, pixels_});
    }

private:
    const Device* device_;
    Algorithm algorithm_;
    Constants constants_;
    std::uint32_t count_ = constants_.links;
    std::uint32_t cells_ = constants_.size.area() + constants_.glow_size.area();

    Range pixels_;
    Buffers buffers_;
    Range links_ = buffers_.words(count_ * transform_words);
    Range chain_ = buffers_.words(count_ * transform_words);
    Range reaches_ = buffers_.words(std::uint64_t{count_} * 4);
    Range bounds_ = buffers_.words(4);
    Range canvas_ = buffers_.words(std::uint64_t{cells_} * 3);

    Kernel bend_ = require(Kernel::create(*device_, bend()));
    Kernel reach_ = require(Kernel::create(*device_, reach()));
    Kernel wipe_ = require(Kernel::create(*device_, wipe()));
    Kernel plot_ = require(Kernel::create(*device_, plot()));
    Kernel develop_ = require(Kernel::create(*device_, develop()));
    Scan compose_ = require(
        Scan::create(*device_, {.type = Type::f32, .op = Op::affine2d, .algorithm = algorithm_}));
    Reduce bound_ = require(Reduce::create(*device_, {.type = Type::vec4, .op = Op::max}));
    Range scratch_ =
        buffers_.scratch(std::max(compose_.scratch_size(count_), bound_.scratch_size(count_)));
};

}  // namespace
}  // namespace upsweep::demos

int main(int count, char** arguments) {
    using namespace upsweep::demos;
    return run_demo({.name = "upsweep-transforms",
                     .description = "A curve from one scan of a long chain of 2D transforms",
                     .counted = "links",
                     .count = 65536,
                     .create = create_scene<Curve>},
                    count, arguments);
}
