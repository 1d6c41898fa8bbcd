#pragma once

#include <filesystem>

#include "scene.hpp"

namespace upsweep::demos {

void save_png(standalone::Gpu& gpu, const Picture& picture, const std::filesystem::path& file);

}  // namespace upsweep::demos
