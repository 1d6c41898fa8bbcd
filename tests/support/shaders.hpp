#pragma once

#include <vector>

#include "upsweep/internal/owned_shader.hpp"

namespace upsweep::test {

/// With its code in all languages.
internal::OwnedShader unpack_whole(const internal::ShaderPack& pack, std::size_t index);

/// The same, as a `DeviceProfile::substitute_shader` that unpacks nothing twice.
internal::OwnedShader cached_shader(const internal::ShaderPack& pack, std::size_t index);

std::vector<const internal::ShaderPack*> builtin_packs();

/// Every variant of the library's kernels.
std::vector<Shader> builtin_shaders();

}  // namespace upsweep::test
