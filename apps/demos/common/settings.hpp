#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "scene.hpp"

namespace upsweep::demos {

struct Settings {
    Api api = Api::vulkan;
    standalone::Options device;
    Algorithm algorithm = Algorithm::automatic;
    Size size = {960, 600};
    std::uint32_t count = 0;
    bool headless = false;
    bool paused = false;
    bool unsorted = false;
    std::optional<std::uint32_t> frames;
    std::optional<std::filesystem::path> output;
};

/// Nothing, if it has printed the help. Throws `UsageError`.
std::optional<Settings> parse_settings(const Demo& demo, const std::vector<std::string>& arguments);

}  // namespace upsweep::demos
