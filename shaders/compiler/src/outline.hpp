#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "source.hpp"

namespace upsweep::compiler {

/// Types are written as in the file once its macros are expanded, such as "float[6]".
struct Definition {
    std::string name;
    int line = 0;
    std::string result;
    std::vector<std::string> parameters;
    /// The names in its body that a bracket follows.
    std::set<std::string> calls;
};

/// The functions that a user's file defines, and where its names stand. glslang tells neither.
class Outline {
public:
    /// The file compiles behind `header`.
    Outline(const SourceFile& header, const SourceFile& file);

    [[nodiscard]] const std::vector<Definition>& functions() const { return functions_; }
    [[nodiscard]] bool has(const std::string& word) const;

    /// "file:line: cause", or without the line if that is 0.
    [[nodiscard]] CompileError error(int line, const std::string& cause) const;
    /// At the first line that has this word, if any.
    [[nodiscard]] CompileError error(const std::string& word, const std::string& cause) const;

private:
    std::string file_name_;
    std::vector<Definition> functions_;
    std::map<std::string, int> first_lines_;
};

}  // namespace upsweep::compiler
