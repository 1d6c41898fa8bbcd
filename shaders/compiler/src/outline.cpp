#include "outline.hpp"

#include <algorithm>
#include <cctype>
#include <sstream>

#include "front_end.hpp"

namespace upsweep::compiler {
namespace {

struct Token {
    std::string text;
    int line = 0;
};

using Tokens = std::vector<Token>;
using TokenIterator = Tokens::const_iterator;

bool is_in_word(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
}

/// Words, and single signs. The preprocessor keeps each on its line.
Tokens tokens_of(const SourceFile& header, const SourceFile& file) {
    const std::string marker = "upsweep_first_line";
    const std::string text = preprocess({{header, {file.name, marker + "\n" + file.text}}});
    std::istringstream lines(text.substr(text.find(marker) + marker.size()));
    Tokens tokens;
    int number = 0;
    for (std::string line; std::getline(lines, line); ++number) {
        for (auto at = line.begin(); at != line.end() && *at != '#';) {
            const auto end = std::max(std::find_if_not(at, line.end(), is_in_word), at + 1);
            if (*at != ' ') {
                tokens.push_back({{at, end}, number});
            }
            at = end;
        }
    }
    return tokens;
}

TokenIterator find_token(TokenIterator first, TokenIterator end, std::string_view text) {
    return std::find_if(first, end, [text](const Token& token) { return token.text == text; });
}

/// Of a declaration, without its name and the qualifiers that a caller does not notice.
std::string type_of(TokenIterator first, TokenIterator end) {
    static const std::set<std::string> idle = {"const",   "in",   "highp",
                                               "mediump", "lowp", "precise"};
    std::string access;
    std::string type;
    bool in_brackets = false;
    for (; first != end; ++first) {
        const std::string& text = first->text;
        in_brackets = in_brackets || text == "[";
        if (text == "out" || text == "inout") {
            access = text + " ";
        } else if (in_brackets || (type.empty() && idle.count(text) == 0)) {
            type += text;
        }
        in_brackets = in_brackets && text != "]";
    }
    return access + type;
}

/// From its first token to its closing bracket.
Definition definition_of(TokenIterator first, TokenIterator closing) {
    const auto name = find_token(first, closing, "(") - 1;
    Definition function = {name->text, name->line, type_of(first, name), {}, {}};
    for (auto at = name + 1; at != closing && at + 1 != closing;) {
        const auto end = find_token(at + 1, closing, ",");
        function.parameters.push_back(type_of(at + 1, end));
        at = end;
    }
    return function;
}

}  // namespace

Outline::Outline(const SourceFile& header, const SourceFile& file) : file_name_(file.name) {
    const Tokens tokens = tokens_of(header, file);
    auto statement = tokens.begin();
    int depth = 0;
    bool in_function = false;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        const std::string& text = token->text;
        first_lines_.emplace(text, token->line);
        depth += static_cast<int>(text == "{") - static_cast<int>(text == "}");
        if (text == "{" && depth == 1) {
            in_function = (token - 1)->text == ")";
            if (in_function) {
                functions_.push_back(definition_of(statement, token - 1));
            }
        } else if (text == "(" && in_function) {
            functions_.back().calls.insert((token - 1)->text);
        } else if ((text == "}" || text == ";") && depth == 0) {
            in_function = false;
            statement = token + 1;
        }
    }
}

bool Outline::has(const std::string& word) const {
    return first_lines_.count(word) != 0;
}

CompileError Outline::error(int line, const std::string& cause) const {
    return CompileError{file_name_ + (line != 0 ? ":" + std::to_string(line) : "") + ": " + cause};
}

CompileError Outline::error(const std::string& word, const std::string& cause) const {
    return error(has(word) ? first_lines_.at(word) : 0, cause);
}

}  // namespace upsweep::compiler
