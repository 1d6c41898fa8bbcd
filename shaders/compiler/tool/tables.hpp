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

/// Writes `<table>_shaders.cpp` for `gl` or `fault`, from the modules that
/// cmake/kernels/CompileModule.cmake has left under the same directory.
void write_table_of_modules(const std::string& table, const fs::path& directory);

}  // namespace upsweep::compiler
