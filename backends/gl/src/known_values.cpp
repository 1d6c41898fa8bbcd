#include "known_values.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>

namespace upsweep::gl::detail {
namespace {

using Known = std::optional<std::uint32_t>;

constexpr std::string_view operator_characters = "?:+-*/%<>=!&|^";

bool remove_prefix(std::string_view& text, std::string_view prefix) {
    const bool found = text.substr(0, prefix.size()) == prefix;
    text.remove_prefix(found ? prefix.size() : 0);
    return found;
}

Known number_before(std::string_view text, std::string_view suffix) {
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() &&
                   text.substr(static_cast<std::size_t>(end - text.data())) == suffix
               ? Known(number)
               : std::nullopt;
}

/// A unary operator belongs to the operand.
std::size_t operand_length(std::string_view text) {
    std::size_t at = 0;
    do {
        at = 1 + (text[at] == '(' || text[at] == '[' ? closing_bracket(text, at) : at);
    } while (at < text.size() && operator_characters.find(text[at]) == std::string_view::npos);
    return at;
}

Known apply(std::string_view operation, std::uint32_t left, std::uint32_t right) {
    const std::initializer_list<std::pair<std::string_view, Known>> results = {
        {"+", left + right},
        {"-", left - right},
        {"*", left * right},
        {"/", right != 0 ? Known(left / right) : std::nullopt},
        {"%", right != 0 ? Known(left % right) : std::nullopt},
        {"==", left == right},
        {"!=", left != right},
        {"<", left < right},
        {"<=", left <= right},
        {">", left > right},
        {">=", left >= right},
        {"&&", left & right},
        {"||", left | right},
    };
    const auto* result =
        std::find_if(std::begin(results), std::end(results),
                     [operation](const auto& one) { return one.first == operation; });
    return result != std::end(results) ? result->second : std::nullopt;
}

}  // namespace

std::size_t closing_bracket(std::string_view text, std::size_t opening) {
    int depth = 0;
    for (std::size_t at = opening; at < text.size(); ++at) {
        const char c = text[at];
        depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
        if (depth == 0) {
            return at;
        }
    }
    return text.size() - 1;
}

void KnownValues::declare(std::string_view declaration) {
    if (remove_prefix(declaration, "const uint ") || remove_prefix(declaration, "const bool ")) {
        const std::size_t equals = declaration.find('=');
        const std::string_view rest = declaration.substr(equals + 1);
        if (const Known value = of(rest.substr(0, rest.find(';')))) {
            by_name_[declaration.substr(0, equals)] = *value;
        }
    }
}

Known KnownValues::of(std::string_view expression) const {
    if (expression.empty()) {
        return std::nullopt;
    }
    const std::size_t length = operand_length(expression);
    const Known left = of_operand(expression.substr(0, length));
    if (length == expression.size()) {
        return left;
    }
    std::string_view rest = expression.substr(length);
    const std::string_view operation = rest.substr(0, rest.find_first_not_of("=&|<>", 1));
    rest.remove_prefix(operation.size());
    if (operation == "?") {
        const std::size_t colon = operand_length(rest);
        return left ? of(*left != 0 ? rest.substr(0, colon) : rest.substr(colon + 1)) : left;
    }
    const Known right = of(rest);
    // Calls and loads have variables of their own, so no operand has an effect.
    const Known decisive = operation == "&&" ? Known(0) : operation == "||" ? Known(1) : Known();
    if (decisive && (left == decisive || right == decisive)) {
        return decisive;
    }
    return left && right ? apply(operation, *left, *right) : std::nullopt;
}

Known KnownValues::of_operand(std::string_view operand) const {
    if (remove_prefix(operand, "!")) {
        const Known value = of(operand);
        return value ? Known(*value ^ 1U) : value;
    }
    if (operand.front() == '(' && closing_bracket(operand, 0) + 1 == operand.size()) {
        return of(operand.substr(1, operand.size() - 2));
    }
    if (operand == "true" || operand == "false") {
        return operand == "true";
    }
    if (remove_prefix(operand, "SPIRV_CROSS_CONSTANT_ID_")) {
        const Known id = number_before(operand, "");
        return id && *id < specialization_.size() ? Known(specialization_[*id]) : std::nullopt;
    }
    const auto named = by_name_.find(operand);
    return named != by_name_.end() ? named->second : number_before(operand, "u");
}

}  // namespace upsweep::gl::detail
