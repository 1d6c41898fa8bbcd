#pragma once

#include <map>
#include <sstream>
#include <string>
#include <string_view>

namespace upsweep::test {

/// "upsweep/workgroup.glsl", or a file of the folder `shaders`.
inline const std::string& glsl_text(const std::string& name) {
    static const std::map<std::string, std::string> texts = {
#include "glsl_texts.inc"
    };
    return texts.at(name);
}

/// With each file in place of the line that includes it, as a host on GL or ES has it.
inline std::string pasted(const std::string& source) {
    constexpr std::string_view directive = "#include \"";
    std::string text;
    std::istringstream lines(source);
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(directive)) {
            const std::size_t length = line.rfind('"') - directive.size();
            text += pasted(glsl_text(line.substr(directive.size(), length)));
        } else {
            text.append(line).append("\n");
        }
    }
    return text;
}

}  // namespace upsweep::test
