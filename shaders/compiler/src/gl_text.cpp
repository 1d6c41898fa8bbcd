#include "gl_text.hpp"

#include <cctype>
#include <sstream>

#include "source.hpp"

namespace upsweep::compiler {
namespace {

constexpr auto npos = std::string::npos;

std::string specialization_macro(unsigned long id) {
    return "SPIRV_CROSS_CONSTANT_ID_" + std::to_string(id);
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
}

std::size_t closing_bracket(const std::string& line, std::size_t opening) {
    std::size_t at = opening;
    for (int depth = 1; depth != 0;) {
        at = line.find_first_of("[]", at + 1);
        depth += line.at(at) == '[' ? 1 : -1;
    }
    return at;
}

void read_constants_from_uniform(std::string& line, const std::vector<ConstantMember>& members) {
    const std::string access = std::string(constants_block) + ".m";
    for (auto at = line.find(access); at != npos; at = line.find(access, at)) {
        std::size_t digits = 0;
        const ConstantMember& member =
            members.at(std::stoul(line.substr(at + access.size()), &digits));
        const std::size_t end = at + access.size() + digits;
        if (member.first_vector && line[end] == '[') {
            line.insert(closing_bracket(line, end), ")");
            line.replace(at, end + 1 - at,
                         std::string(constants_uniform) + "[" +
                             std::to_string(*member.first_vector) + " + int(");
        } else if (member.first_word && line[end] == '[') {
            const std::size_t close = closing_bracket(line, end);
            const std::string word = "[(" + std::to_string(*member.first_word) + " + int(" +
                                     line.substr(end + 1, close - end - 1) + "))";
            line.replace(at, close + 1 - at,
                         std::string(constants_uniform)
                             .append(word)
                             .append(" >> 2]")
                             .append(word)
                             .append(" & 3]"));
        } else {
            line.replace(at, end - at, member.value);
        }
    }
}

void rewrite_layout(std::string& line, bool wired) {
    constexpr std::string_view constant = "layout(constant_id = ";
    if (starts_with(line, constant)) {
        const auto id = std::stoul(line.substr(constant.size()));
        line.erase(0, line.find(") ") + 2);
        line.replace(line.find('='), npos, "= " + specialization_macro(id) + ";");
    } else if (starts_with(line, "layout(local_size_x")) {
        replace_all(line, "_id = ", " = SPIRV_CROSS_CONSTANT_ID_");
    } else {
        replace_all(line, "set = 0, binding = ", wired ? "binding = BINDING_words_" : "binding = ");
    }
}

void skip_block_members(std::istream& lines) {
    for (std::string statement; std::getline(lines, statement, ';') && !contains(statement, "}");) {
    }
}

/// From "layout(...) ACCESS buffer Block_VIEW".
std::string declare_view(const std::string& line) {
    const std::size_t layout_end = line.find(')');
    const std::string view = line.substr(line.find("Block_") + std::string_view("Block_").size());
    const std::string members = starts_with(view, "quads") ? "{uvec4 at[" : "{uint at[";
    return "#ifdef BINDING_" + view + "\nlayout(binding=BINDING_" + view + ",std430" +
           line.substr(layout_end) + members + "];}" + view + ";\n#elif !defined " + view +
           "\nstruct Block_" + view + members + "1];};shared Block_" + view + " " + view +
           ";\n#endif";
}

bool would_merge(char left, char right) {
    const auto in_word = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    return (in_word(left) && in_word(right)) || (left == right && (left == '+' || left == '-'));
}

/// A line ends only after a statement or a directive.
void append_compactly(std::string& text, const std::string& line) {
    if (starts_with(line, "#")) {
        text += (text.back() == '\n' ? "" : "\n") + line + "\n";
        return;
    }
    bool after_space = true;
    for (const char c : line) {
        if (c != ' ') {
            if (after_space && would_merge(text.back(), c)) {
                text += ' ';
            }
            text += c;
        }
        after_space = c == ' ';
    }
    if (text.back() == ';') {
        text += '\n';
    }
}

std::string directives(const std::string& vulkan_text, const GlInterface& gl) {
    std::string text;
    const auto add_default = [&text](const std::string& macro, const std::string& value) {
        text += "#ifndef " + macro + "\n#define " + macro + " " + value + "\n#endif\n";
    };
    for (const auto& [id, value] : gl.specialization_defaults) {
        add_default(specialization_macro(id), std::to_string(value) + "u");
    }
    for (const std::uint32_t binding : gl.custom_bindings) {
        add_default("BINDING_words_" + std::to_string(binding), "0");
    }
    // NVIDIA's GL compiler has no [[unroll]]. Other compilers ignore the pragma.
    if (contains(vulkan_text, "    SPIRV_CROSS_UNROLL\n")) {
        text += "#pragma optionNV(unroll all)\n";
    }
    return text;
}

}  // namespace

std::string with_constants_in_array(const std::string& vulkan_text,
                                    const std::vector<ConstantMember>& members) {
    std::istringstream lines(vulkan_text);
    std::string text;
    for (std::string line; std::getline(lines, line);) {
        if (starts_with(line, "layout(push_constant")) {
            skip_block_members(lines);
        } else {
            read_constants_from_uniform(line, members);
            text += line + "\n";
        }
    }
    return text;
}

std::string rewrite_for_gl(const std::string& vulkan_text, const GlInterface& gl) {
    std::istringstream lines(vulkan_text);
    std::string line;
    std::getline(lines, line);
    std::string text = line + "\n" + directives(vulkan_text, gl);
    while (std::getline(lines, line)) {
        if (starts_with(line, "layout(push_constant")) {
            skip_block_members(lines);
            line = "uniform uvec4 " + std::string(constants_uniform) + "[" +
                   std::to_string(gl.constant_vectors) + "];";
        } else if (gl.wired && contains(line, " buffer Block_")) {
            skip_block_members(lines);
            line = declare_view(line);
        } else if (starts_with(line, "layout(")) {
            rewrite_layout(line, gl.wired);
        } else if (contains(line, " barrier();")) {
            // SPIRV-Cross drops it here, but ES 3.1 and older GL drivers need it.
            line.insert(0, "memoryBarrierShared();");
        } else {
            read_constants_from_uniform(line, gl.constant_members);
        }
        append_compactly(text, line);
    }
    return text + "\n";
}

}  // namespace upsweep::compiler
