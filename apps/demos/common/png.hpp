#pragma once

#include <string>

#include "scene.hpp"

namespace upsweep::demos {

void save_png(standalone::Gpu& gpu, const Picture& picture, const std::string& file);

}  // namespace upsweep::demos
