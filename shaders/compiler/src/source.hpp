#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace upsweep::compiler {

struct SourceFile {
    /// What messages call it.
    std::string name;
    std::string text;
};

/// Finds the file that `#include "name"` means in the file called `includer`.
using Includer =
    std::function<std::optional<SourceFile>(const std::string& name, const std::string& includer)>;

struct Source {
    /// Compiled as one text. Each counts its own lines.
    std::vector<SourceFile> files;
    std::vector<std::pair<std::string, int>> defines = {};
    Includer include = {};
    /// Its SPIR-V gives the line of each instruction.
    bool with_lines = false;
};

/// Its message is one line that starts with the file and, where it is known, the line.
class CompileError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

inline bool starts_with(std::string_view text, std::string_view start) {
    return text.substr(0, start.size()) == start;
}

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// Drops a byte order mark, and ends the last line.
inline std::string clean_text(std::string_view text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    std::string clean(text.substr(starts_with(text, byte_order_mark) ? byte_order_mark.size() : 0));
    if (clean.empty() || clean.back() != '\n') {
        clean += '\n';
    }
    return clean;
}

}  // namespace upsweep::compiler
