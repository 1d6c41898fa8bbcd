#include "cpp_source.hpp"

#include <iomanip>
#include <sstream>

#include "embedded.hpp"
#include "packer/cpp_data.hpp"

namespace upsweep::compiler {
namespace {

std::string notice() {
    return "// Generated from upsweep's sources of stamp " + stamp_digits(embedded_stamp()) +
           ". Do not edit.\n";
}

/// The start of a source file that defines `function`.
std::ostringstream source_for(const std::string& function) {
    std::ostringstream out;
    out << notice() << "#include \"" << function << ".hpp\"\n\n";
    return out;
}

/// A bundle has no folder `upsweep`, and its own names for the headers.
std::string include_either(const std::string& header, const std::string& bundled) {
    return "#if __has_include(\"upsweep/" + header + "\")\n#include \"upsweep/" + header +
           "\"\n#else\n#include \"" + bundled + "\"\n#endif\n";
}

void define_accessor(std::ostream& out, const std::string& type, const std::string& function,
                     const std::string& initializer) {
    out << "\nconst upsweep::" << type << "& " << function
        << "() {\n    static constexpr upsweep::" << type << " value = " << initializer
        << ";\n    return value;\n}\n";
}

std::string initializer_of(const CustomOperator& custom, const std::string& pack) {
    std::ostringstream out;
    out << std::boolalpha << '{' << custom.words << ", " << custom.input_words << ", " << pack
        << ", 0x" << stamp_digits(custom.stamp) << "U, " << custom.has_operator << ", \""
        << custom.builtin_type << "\", ";
    for (const internal::CustomFunction& function :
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

std::string accessor_header(const std::string& type, const std::string& function) {
    return notice() + "#pragma once\n\n" + include_either("shader.hpp", "upsweep.hpp") +
           "\nconst upsweep::" + type + "& " + function + "();\n";
}

std::string c_function(const std::string& function) {
    return "upsweep_custom_" + function;
}

std::string c_accessor_header(const std::string& function) {
    return notice() + "#pragma once\n\n" + include_either("upsweep.h", "upsweep.h") + R"(
#ifdef __cplusplus
extern "C"
#endif
const upsweep_operator* )" +
           c_function(function) + "(void);\n";
}

std::string kernel_source(const std::string& function, const Shader& shader) {
    std::ostringstream out = source_for(function);
    define_accessor(out, "Shader", function,
                    internal::packing::define_shader(out, "upsweep_" + function, shader));
    return out.str();
}

std::string operator_source(const std::string& function, const CustomOperator& custom) {
    std::ostringstream out = source_for(function);
    const std::string pack =
        internal::packing::define_pack(out, "upsweep_" + function, custom.pack.shaders);
    define_accessor(out, "CustomOperator", function, initializer_of(custom, pack));
    out << "\n#include \"" << c_function(function) << ".h\"\n\nconst upsweep_operator* "
        << c_function(function) << "() {\n    return &" << function << "();\n}\n";
    return out.str();
}

}  // namespace upsweep::compiler
