#include "configurations.hpp"

#include <array>
#include <cstdlib>
#include <map>
#include <stdexcept>

namespace upsweep::test {
namespace {

using internal::Path;

constexpr std::array paths = {Path::single_pass, Path::multi_pass, Path::stateless};

enum class Depth { quick, broad, exhaustive };

Depth depth() {
    const char* variable = std::getenv("UPSWEEP_TEST_DEPTH");
    const std::string name = variable != nullptr ? variable : "quick";
    const std::map<std::string, Depth> depths = {
        {"quick", Depth::quick}, {"broad", Depth::broad}, {"exhaustive", Depth::exhaustive}};
    if (!depths.contains(name)) {
        throw std::invalid_argument("UPSWEEP_TEST_DEPTH: it is not quick, broad or exhaustive");
    }
    return depths.at(name);
}

Configuration nth(std::size_t index) {
    constexpr std::array tiles = {Tiles::own, Tiles::own, Tiles::amd, Tiles::own, Tiles::nvidia};
    const std::size_t row = index / 3;
    const std::size_t column = index % 3;
    const std::vector<Api> chosen = apis();
    // Subgroups have every other turn, because only one API has them on Debian's CPU drivers.
    const std::size_t variant = (row + column) % 4;
    const Path path = paths.at((row + column) % paths.size());
    return {.target = {chosen[column % chosen.size()], variant % 2 == 0, variant == 1},
            .path = path,
            .tiles = tiles.at(index % tiles.size())};
}

std::vector<Configuration> all_configurations() {
    std::vector<Configuration> all;
    for (const Target& target : all_targets()) {
        for (const Path path : paths) {
            all.push_back({target, path, Tiles::own});
            all.push_back({target, path, Tiles::amd});
            all.push_back({target, path, Tiles::nvidia});
        }
    }
    return all;
}

std::vector<Configuration> consecutive(std::size_t first, std::size_t count) {
    if (depth() == Depth::exhaustive) {
        return all_configurations();
    }
    std::vector<Configuration> some;
    for (std::size_t index = first; index < first + count; ++index) {
        some.push_back(nth(index));
    }
    return some;
}

}  // namespace

std::string to_string(const Configuration& configuration) {
    constexpr std::array tile_names = {", its own tiles", ", AMD's tiles", ", NVIDIA's tiles"};
    std::string text = to_string(configuration.target) + ", " + name_of(configuration.path) +
                       tile_names.at(static_cast<std::size_t>(configuration.tiles));
    if (configuration.max_binding_bytes != 0) {
        text += ", bindings of " + std::to_string(configuration.max_binding_bytes);
    }
    if (configuration.max_workgroups != 0) {
        text += ", " + std::to_string(configuration.max_workgroups) + " workgroups";
    }
    return text;
}

Algorithm algorithm_for(Path path) {
    if (path == Path::stateless) {
        return Algorithm::automatic;
    }
    if (path == Path::one_workgroup) {
        return Algorithm::one_workgroup;
    }
    return path == Path::single_pass ? Algorithm::single_pass : Algorithm::multi_pass;
}

std::vector<Configuration> every_api_and_path(std::size_t share) {
    return is_quick() ? consecutive(share * 3 + (share + share / 3) % 3, 1)
                      : consecutive(share * 3, 3);
}

std::vector<Configuration> every_api_by_path() {
    return consecutive(0, is_quick() ? 3 : 9);
}

std::vector<Configuration> one_configuration(std::size_t share) {
    return consecutive(share, 1);
}

bool is_quick() {
    return depth() == Depth::quick;
}

std::size_t row_step(std::size_t quick_step) {
    return is_quick() ? quick_step : 1;
}

}  // namespace upsweep::test
