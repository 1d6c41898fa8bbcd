#pragma once

#include "upsweep/shader.hpp"
#include "upsweep/span.hpp"

/// The catalog's shaders. `upsweep_embed_builtin_shaders()` adds one definition to a target.
namespace upsweep::internal {

/// SPIR-V only, and no `constant_bytes`: Vulkan pushes as many as a dispatch gives.
Span<Shader> vulkan_shaders();

/// GLSL and ESSL only.
Span<Shader> gl_shaders();

/// For tests: the variants that can be made to misbehave, in all languages.
Span<Shader> fault_shaders();

}  // namespace upsweep::internal
