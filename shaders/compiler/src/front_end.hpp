#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source.hpp"

/// glslang. Each function throws the first error or warning as a `CompileError`.
namespace upsweep::compiler {

std::string preprocess(const Source& source);

/// Checks Vulkan GLSL that need not have a `main`.
void check_declarations(const Source& source);

/// Not optimized. Version 1.0, or 1.3 if the source enables a subgroup extension.
std::vector<std::uint32_t> compile_to_spirv(const Source& source);

void validate(const std::vector<std::uint32_t>& spirv, const std::string& file_name);

/// Checks a whole OpenGL or OpenGL ES compute shader.
void check_gl_text(SourceFile file);

}  // namespace upsweep::compiler
