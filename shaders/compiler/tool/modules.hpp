#pragma once

#include <string>
#include <vector>

#include "files.hpp"
#include "library.hpp"

/// The library's own kernels, as shaders/CMakeLists.txt asks for them.
namespace upsweep::compiler {

/// A variant of the catalog's group `builtin` or `fault`.
Variant find_variant(const std::string& group, const std::string& name);

/// Compiles it in place of `glslangValidator -x`.
void write_module(const Variant& variant, const fs::path& path);

/// Reads each variant's `.words` in the directory, and writes its `.glsl`, `.essl` and
/// `.constant_bytes` there.
void translate_modules(const std::vector<Variant>& variants, const fs::path& directory);

}  // namespace upsweep::compiler
