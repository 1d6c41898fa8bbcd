#include "configurations.hpp"

#include <array>
#include <cstdlib>

namespace upsweep::test {
namespace {

using internal::Path;

constexpr std::array paths = {Path::single_pass, Path::multi_pass, Path::stateless};

Configuration nth(std::size_t index) {
    const std::size_t row = index / 3;
    const std::size_t column = index % 3;
    const std::vector<Api> chosen = apis();
    // Subgroups have every other turn, because only one API has them on Debian's CPU drivers.
    const std::size_t variant = (row + column) % 4;
    const Path path = paths.at((row + column) % paths.size());
    return {.target = {chosen[column % chosen.size()], variant % 2 == 0, variant == 1},
            .path = path,
            .nvidia = path == Path::stateless || index % 5 == 0};
}

std::vector<Configuration> all_configurations() {
    std::vector<Configuration> all;
    for (const Target& target : all_targets()) {
        for (const Path path : paths) {
            all.push_back({target, path, true});
            if (path != Path::stateless) {
                all.push_back({target, path, false});
            }
        }
    }
    return all;
}

std::vector<Configuration> consecutive(std::size_t first, std::size_t count) {
    const char* exhaustive = std::getenv("UPSWEEP_TEST_EXHAUSTIVE");
    if (exhaustive != nullptr && std::string_view(exhaustive) == "1") {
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
    std::string text = to_string(configuration.target) + ", " + name_of(configuration.path) +
                       (configuration.nvidia ? ", NVIDIA's tiles" : "");
    if (configuration.max_binding_bytes != 0) {
        text += ", bindings of " + std::to_string(configuration.max_binding_bytes);
    }
    if (configuration.max_workgroups != 0) {
        text += ", " + std::to_string(configuration.max_workgroups) + " workgroups";
    }
    return text;
}

std::vector<Configuration> every_api_and_path(std::size_t share) {
    return consecutive(share * 3, 3);
}

std::vector<Configuration> every_api_by_path() {
    return consecutive(0, 9);
}

std::vector<Configuration> one_configuration(std::size_t share) {
    return consecutive(share, 1);
}

}  // namespace upsweep::test
