#pragma once

#include <ostream>
#include <string>

#include "upsweep/shader.hpp"

/// Shaders as C++. Each function defines constant arrays whose names start with `name`, and returns
/// an initializer that refers to them. The arrays hold numbers, since MSVC limits string literals.
namespace upsweep::internal::packing {

/// For a `Shader`.
std::string define_shader(std::ostream& out, const std::string& name, const Shader& shader);
/// For a `ShaderPack`.
std::string define_pack(std::ostream& out, const std::string& name, Span<Shader> shaders);

}  // namespace upsweep::internal::packing
