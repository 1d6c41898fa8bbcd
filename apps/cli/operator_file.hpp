#pragma once

#include <filesystem>
#include <memory>

#include "upsweep/shader.hpp"

namespace upsweep::cli {

struct OperatorFile {
    /// Null for a built-in operator.
    std::shared_ptr<const CustomOperator> compiled;
    bool has_loops = false;
};

/// Compiles a user's operator. A build without upsweep::compiler refuses.
OperatorFile load_operator(const std::filesystem::path& file);

}  // namespace upsweep::cli
