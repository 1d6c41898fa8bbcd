#include "custom_file.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "front_end.hpp"

namespace upsweep::compiler {
namespace {

/// A type that is "Value" stands for the file's own.
struct Signature {
    Role role;
    std::string_view result;
    std::string_view name;
    std::vector<std::string> parameters;
    std::string_view text;
};

const std::array<Signature, 5>& signatures() {
    static const std::array<Signature, 5> all = {{
        {Role::load, "Value", "load", {"uint"}, "Value load(uint index)"},
        {Role::keep, "bool", "keep", {"uint"}, "bool keep(uint index)"},
        {Role::key, "uint", "key", {"uint"}, "uint key(uint index)"},
        {Role::store,
         "void",
         "store",
         {"uint", "Value", "Value"},
         "void store(uint index, Value before, Value through)"},
        {Role::store_kept, "void", "store", {"uint", "uint"}, "void store(uint index, uint place)"},
    }};
    return all;
}

std::string without_version(const std::string& text) {
    std::istringstream lines(text);
    std::string kept;
    for (std::string line; std::getline(lines, line);) {
        std::string directive;
        std::istringstream(line) >> directive;
        kept += (directive == "#version" ? "" : line) + "\n";
    }
    return kept;
}

Source checked_source(std::string_view text, const std::string& file_name) {
    Source source{{{file_name, "#version 450\n"}, {file_name, without_version(clean_text(text))}}};
    check_declarations(source);
    return source;
}

/// With what they call, and so on.
std::set<std::string> called_by(const Outline& outline, std::set<std::string> names) {
    for (std::size_t known = 0; known != names.size();) {
        known = names.size();
        for (const Definition& function : outline.functions()) {
            if (names.count(function.name) != 0) {
                names.insert(function.calls.begin(), function.calls.end());
            }
        }
    }
    return names;
}

bool is_called(const Outline& outline, const std::string& name) {
    return std::any_of(outline.functions().begin(), outline.functions().end(),
                       [&name](const Definition& other) { return other.calls.count(name) != 0; });
}

/// If `value_type` is empty, it becomes the function's.
bool matches(const Definition& function, const Signature& signature, std::string& value_type) {
    std::string value = value_type;
    const auto is = [&value](std::string_view wanted, const std::string& type) {
        if (wanted == "Value" && value.empty() && type != "void" && !contains(type, " ")) {
            value = type;
        }
        return type == (wanted == "Value" ? value : wanted);
    };
    if (!is(signature.result, function.result) ||
        !std::equal(signature.parameters.begin(), signature.parameters.end(),
                    function.parameters.begin(), function.parameters.end(), is)) {
        return false;
    }
    value_type = value;
    return true;
}

}  // namespace

CustomFile::CustomFile(std::string_view text, const std::string& file_name)
    : source_(checked_source(text, file_name)),
      outline_(source_.files.front(), source_.files.back()),
      has_operator_(find("identity") != nullptr || find("combine") != nullptr) {
    if (has_operator_) {
        value_type_ = (find("identity") != nullptr ? find("identity") : find("combine"))->result;
    }
    // An operator's helpers may have any name.
    const std::set<std::string> helpers = called_by(outline_, {"identity", "combine", "lift"});
    for (const Definition& function : outline_.functions()) {
        if (helpers.count(function.name) == 0) {
            assign_role(function);
        }
    }
    if (!has_operator_ && !has_any_role()) {
        throw outline_.error(0,
                             "defines no operator (`struct Value`, `identity` and `combine`), and "
                             "no `load`, `keep`, `key` or `store`");
    }
    if (find("lift") != nullptr && !is_called(outline_, "lift") &&
        (!has_operator_ || has(Role::load))) {
        throw outline_.error(find("lift")->line,
                             has_operator_ ? "`load` replaces the input, so nothing calls `lift`"
                                           : "`lift` needs `identity` and `combine` beside it");
    }
}

bool CustomFile::has(Role role) const {
    return lines_.count(role) != 0;
}

const Definition* CustomFile::find(std::string_view function) const {
    const std::vector<Definition>& all = outline_.functions();
    const auto found = std::find_if(all.begin(), all.end(),
                                    [function](const auto& one) { return one.name == function; });
    return found == all.end() ? nullptr : &*found;
}

void CustomFile::assign_role(const Definition& function) {
    std::string wanted;
    for (const Signature& signature : signatures()) {
        if (signature.name != function.name) {
            continue;
        }
        if (matches(function, signature, value_type_)) {
            lines_[signature.role] = function.line;
            return;
        }
        wanted.append(wanted.empty() ? "`" : " or `").append(signature.text).append("`");
    }
    const bool is_plain_operator =
        has_operator_ && !outline_.has("buffer") && !outline_.has("uniform");
    if (!wanted.empty() && !is_plain_operator && !is_called(outline_, function.name)) {
        const bool names_value = contains(wanted, "Value") && !value_type_.empty();
        throw outline_.error(
            function.line,
            "`" + function.name + "` must be " + wanted +
                (names_value && value_type_ != "Value" ? ", where `Value` is " + value_type_ : ""));
    }
}

}  // namespace upsweep::compiler
