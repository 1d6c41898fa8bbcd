#pragma once

#include <filesystem>
#include <memory>

#include "upsweep/shader.hpp"

namespace upsweep::cli {

/// Compiles a user's operator. A build without upsweep::compiler refuses.
std::shared_ptr<const CustomOperator> load_operator(const std::filesystem::path& file);

}  // namespace upsweep::cli
