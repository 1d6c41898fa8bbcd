#pragma once

#include <string>
#include <utility>
#include <vector>

namespace upsweep::compiler {

/// One compilation of one of the library's kernels. Files are named from the shaders directory.
struct Variant {
    std::string name;
    std::string kernel_file;
    /// What `#include "operator.glsl"` means. Empty for none, and for a user's operator.
    std::string operator_file;
    std::vector<std::pair<std::string, int>> defines;
};

/// What the backends embed.
std::vector<Variant> builtin_variants();

/// What tests embed, to force misbehaviour.
std::vector<Variant> fault_variants();

/// What each custom operator is compiled into.
std::vector<Variant> custom_variants();

}  // namespace upsweep::compiler
