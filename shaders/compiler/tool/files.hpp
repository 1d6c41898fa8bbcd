#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "source.hpp"

/// Each function throws a `CompileError` that names the file.
namespace upsweep::compiler {

namespace fs = std::filesystem;

SourceFile read_source(const fs::path& path);

void write_file(const fs::path& path, const std::string& text);

/// `<name>.d`: the rule for make that says what `<name>.cpp` is made from.
void write_dependencies(const fs::path& directory, const std::string& name,
                        const std::set<fs::path>& sources);

}  // namespace upsweep::compiler
