#include "operator_file.hpp"

#include <algorithm>
#include <cctype>
#include <limits>

#include "byte_source.hpp"
#include "failure.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::cli {
namespace {

/// Whether `for` or `while` stands as a word outside the comments.
bool has_loops(std::string_view glsl) {
    const auto in_word = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_';
    };
    while (!glsl.empty()) {
        std::size_t length = std::find_if_not(glsl.begin(), glsl.end(), in_word) - glsl.begin();
        if (glsl.substr(0, length) == "for" || glsl.substr(0, length) == "while") {
            return true;
        }
        if (glsl.starts_with("//")) {
            length = glsl.find_first_of("\r\n");
        } else if (glsl.starts_with("/*")) {
            length = std::min(glsl.find("*/", 2), glsl.size()) + 2;
        }
        glsl.remove_prefix(std::clamp<std::size_t>(length, 1, glsl.size()));
    }
    return false;
}

}  // namespace

OperatorFile load_operator(const path& file) {
    ByteSource source(file);
    const Bytes bytes = source.read(0, std::numeric_limits<std::uint64_t>::max());
    const std::string_view text(bytes.data(), bytes.size());
    return {require(compiler::compile_operator(text, source.name())), has_loops(text)};
}

}  // namespace upsweep::cli
