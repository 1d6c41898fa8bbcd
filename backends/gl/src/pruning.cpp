#include "pruning.hpp"

#include <algorithm>
#include <vector>

#include "known_values.hpp"

namespace upsweep::gl::detail {
namespace {

constexpr std::string_view condition_start = "if(";
constexpr std::string_view otherwise = "else{";

bool starts_with(std::string_view text, std::string_view start) {
    return text.substr(0, start.size()) == start;
}

/// Removes the brackets that `text` starts with, and gives what was between them.
std::string_view take_brackets(std::string_view& text) {
    const std::size_t end = closing_bracket(text, 0);
    const std::string_view inside = text.substr(1, end - 1);
    text.remove_prefix(end + 1);
    return inside;
}

/// Gives whether the statements always return.
bool append_live(std::string& live, std::string_view statements, const KnownValues& known) {
    const auto append_block = [&](std::string_view block) {
        live += '{';
        const bool returns = append_live(live, block, known);
        live += '}';
        return returns;
    };
    while (!statements.empty()) {
        if (starts_with(statements, condition_start)) {
            std::string_view rest = statements.substr(condition_start.size() - 1);
            if (const std::optional<std::uint32_t> holds = known.of(take_brackets(rest))) {
                const std::string_view if_true = take_brackets(rest);
                std::string_view if_false;
                if (starts_with(rest, otherwise)) {
                    rest.remove_prefix(otherwise.size() - 1);
                    if_false = take_brackets(rest);
                }
                if (append_block(*holds != 0 ? if_true : if_false)) {
                    return true;
                }
                statements = rest;
                continue;
            }
        }
        const std::string_view head = statements.substr(0, statements.find_first_of("{\n"));
        live += head;
        statements.remove_prefix(head.size());
        if (starts_with(statements, "{")) {
            append_block(take_brackets(statements));
        } else if (!statements.empty()) {
            live += '\n';
            statements.remove_prefix(1);
        }
        if (starts_with(head, "return")) {
            return true;
        }
    }
    return false;
}

/// A function, or with no name, all that lies between two.
struct Part {
    std::string_view name;
    std::string text;
};

std::vector<Part> pruned_parts(std::string_view text, Span<std::uint32_t> specialization) {
    KnownValues known(specialization);
    std::vector<Part> parts(1);
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("{\n"), text.size() - 1);
        const std::string_view head = text.substr(0, end);
        if (text[end] != '{' || head.empty() || head.back() != ')') {
            known.declare(head);
            parts.back().text += text.substr(0, end + 1);
            text.remove_prefix(end + 1);
            continue;
        }
        text.remove_prefix(end);
        const std::size_t after_name = head.find('(') + 1;
        const std::size_t name = head.find_last_of(" ]", after_name - 1) + 1;
        std::string function = std::string(head) + '{';
        append_live(function, take_brackets(text), known);
        parts.push_back({head.substr(name, after_name - name), function + '}'});
        parts.emplace_back();
    }
    return parts;
}

}  // namespace

std::string prune(std::string_view text, Span<std::uint32_t> specialization) {
    const std::vector<Part> parts = pruned_parts(text, specialization);
    // A function comes before its callers. A name holds its opening bracket.
    std::string live;
    for (auto part = parts.rbegin(); part != parts.rend(); ++part) {
        if (part->name.empty() || part->name == "main(" ||
            live.find(part->name) != std::string::npos) {
            live.insert(0, part->text);
        }
    }
    return live;
}

}  // namespace upsweep::gl::detail
