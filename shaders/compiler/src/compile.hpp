#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source.hpp"
#include "upsweep/internal/owned_shader.hpp"

namespace upsweep::compiler {

using CompiledShader = internal::OwnedShader;

/// Whether the output keeps the source's identifiers. They change nothing but its size.
enum class Names { strip, keep };

/// What a module's `binding` numbers mean: a host's are final, and the library's get slots later.
enum class Buffers { fixed, wired };

/// Adds GLSL 430 and ESSL 310 to SPIR-V, and validates each. Throws `CompileError`.
CompiledShader translate(std::string name, std::vector<std::uint32_t> spirv,
                         const std::string& file_name, Names names, Buffers buffers);

/// A host's kernel, from Vulkan GLSL.
CompiledShader compile(std::string name, const Source& source, Names names = Names::strip);

}  // namespace upsweep::compiler
