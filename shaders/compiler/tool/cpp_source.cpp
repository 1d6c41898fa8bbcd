#include "cpp_source.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <utility>

#include "embedded.hpp"
#include "packing.hpp"

namespace upsweep::compiler {
namespace {

/// As cmake/kernels/Stamp.cmake expects the first line of a table.
std::string notice() {
    return "// Generated from upsweep's sources of stamp " + stamp_digits(embedded_stamp()) +
           ". Do not edit.\n";
}

/// String literals compile many times faster than numbers, but MSVC limits each to 16,380 bytes.
void define_rows(std::ostream& out, const std::string& name,
                 const std::vector<std::uint8_t>& bytes) {
    constexpr std::size_t row_bytes = 256;
    out << "const unsigned char " << name << "[][" << row_bytes + 1 << "] = {\n" << std::oct;
    for (std::size_t first = 0; first < bytes.size(); first += row_bytes) {
        out << '"';
        for (std::size_t i = first; i < std::min(first + row_bytes, bytes.size()); ++i) {
            out << '\\' << +bytes[i];
        }
        out << "\",\n";
    }
    out << std::dec << "};\n";
}

/// Items of all shaders in one array, which the generated file unpacks when it is first used.
template <typename T>
class Pool {
public:
    Pool(std::string type, std::string name) : type_(std::move(type)), name_(std::move(name)) {}

    /// Returns the initializer of the items' `Span`.
    std::string add(Span<T> items) {
        const std::size_t first = bytes_.size() / sizeof(T);
        if (items.empty()) {
            return "{}";
        }
        bytes_.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T));
        return "{" + name_ + " + " + std::to_string(first) + ", " + std::to_string(items.size()) +
               "}";
    }

    void define(std::ostream& out) const {
        out << type_ << " " << name_ << "[" << bytes_.size() / sizeof(T) + 1 << "];\n";
        define_rows(out, name_ + "_packed", pack(bytes_));
    }

private:
    std::string type_;
    std::string name_;
    std::string bytes_;
};

/// Defines the function `upsweep_shaders()`, which returns the first of them.
std::string shader_data(const std::string& header, Span<Shader> shaders) {
    Pool<std::uint32_t> words("std::uint32_t", "upsweep_words");
    Pool<char> text("char", "upsweep_text");
    std::ostringstream rows;
    for (const Shader& shader : shaders) {
        rows << "        {\"" << shader.name << "\", " << words.add(shader.spirv) << ", ";
        rows << text.add(shader.glsl) << ", ";
        rows << text.add(shader.essl) << ", " << shader.bindings << ", " << shader.constant_bytes
             << (shader.operator_has_loops ? ", true},\n" : "},\n");
    }
    std::ostringstream out;
    out << notice() << "#include \"" << header << "\"\n\nnamespace {\n";
    words.define(out);
    text.define(out);
    out << unpack_source() << R"(
const upsweep::Shader* upsweep_shaders() {
    [[maybe_unused]] static const bool unpacked =
        upsweep_unpack(upsweep_words_packed, upsweep_words) &&
        upsweep_unpack(upsweep_text_packed, upsweep_text);
    static constexpr upsweep::Shader shaders[] = {
)" << rows.str()
        << "    };\n    return shaders;\n}\n}\n\n";
    return out.str();
}

std::string table_span(Span<Shader> shaders) {
    return "{upsweep_shaders(), " + std::to_string(shaders.size()) + "}";
}

std::string initializer_of(const CustomOperator& custom) {
    std::ostringstream out;
    out << std::boolalpha << '{' << custom.words << ", " << custom.input_words << ", "
        << table_span(custom.shaders) << ", 0x" << stamp_digits(custom.stamp) << "U, "
        << custom.has_operator << ", \"" << custom.builtin_type << "\", ";
    for (const CustomFunction& function :
         {custom.load, custom.store, custom.keep, custom.store_kept, custom.key}) {
        out << '{' << function.is_defined << ", " << function.reads << ", " << function.writes
            << ", " << function.reads_constants << "}, ";
    }
    out << '{' << custom.resources.bindings << ", " << custom.resources.constant_bytes << ", {{";
    for (const std::uint32_t bytes : custom.resources.least_bytes) {
        out << bytes << ", ";
    }
    return out.str() + "}}}}";
}

}  // namespace

std::string stamp_digits(std::uint64_t stamp) {
    std::ostringstream digits;
    digits << std::hex << std::setfill('0') << std::setw(2 * sizeof stamp) << stamp;
    return digits.str();
}

std::string table_source(const std::string& function, Span<Shader> shaders) {
    return shader_data("upsweep/internal/builtin_shaders.hpp", shaders) +
           "upsweep::Span<upsweep::Shader> upsweep::internal::" + function + "() {\n    return " +
           table_span(shaders) + ";\n}\n";
}

std::string accessor_header(const std::string& type, const std::string& function) {
    return notice() +
           ("#pragma once\n\n#include \"upsweep/shader.hpp\"\n\nconst upsweep::" + type) + "& " +
           function + "();\n";
}

std::string c_function(const std::string& function) {
    return "upsweep_custom_" + function;
}

std::string c_accessor_header(const std::string& function) {
    return notice() + R"(#pragma once

#include "upsweep/upsweep.h"

#ifdef __cplusplus
extern "C"
#endif
const upsweep_operator* )" +
           c_function(function) + "(void);\n";
}

std::string kernel_source(const std::string& function, const Shader& shader) {
    return shader_data(function + ".hpp", {&shader, 1}) + "const upsweep::Shader& " + function +
           "() {\n    return *upsweep_shaders();\n}\n";
}

std::string operator_source(const std::string& function, const CustomOperator& custom) {
    return shader_data(function + ".hpp", custom.shaders) + "const upsweep::CustomOperator& " +
           function +
           "() {\n    static const upsweep::CustomOperator custom = " + initializer_of(custom) +
           ";\n    return custom;\n}\n\n#include \"" + c_function(function) +
           ".h\"\n\nconst upsweep_operator* " + c_function(function) + "() {\n    return &" +
           function + "();\n}\n";
}

}  // namespace upsweep::compiler
