#include "files.hpp"

#include <fstream>
#include <sstream>

namespace upsweep::compiler {

SourceFile read_source(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file || !fs::is_regular_file(path)) {
        throw CompileError(path.generic_string() + ": cannot be read");
    }
    std::ostringstream text;
    text << file.rdbuf();
    return {path.generic_string(), clean_text(text.str())};
}

void write_file(const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    if (!(file << text).flush()) {
        throw CompileError(path.generic_string() + ": cannot be written");
    }
}

void write_dependencies(const fs::path& directory, const std::string& name,
                        const std::set<fs::path>& sources) {
    const auto escaped = [](const fs::path& path) {
        std::string text;
        for (const char c : fs::absolute(path).generic_string()) {
            text += c == ' ' || c == '#' ? std::string{'\\', c} : std::string{c};
        }
        return text;
    };
    std::string rule = escaped(directory / (name + ".cpp")) + ":";
    for (const fs::path& source : sources) {
        rule += " " + escaped(source);
    }
    write_file(directory / (name + ".d"), rule + "\n");
}

}  // namespace upsweep::compiler
