// The build runs this program; cmake/Shaders.cmake says how.
#include <iostream>
#include <set>

#include "cpp_source.hpp"
#include "embedded.hpp"
#include "files.hpp"
#include "library.hpp"
#include "modules.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::compiler {
namespace {

constexpr const char* usage = R"(usage:
  upsweep-shaders kernel DIRECTORY NAME SOURCE       NAME.hpp, NAME.cpp and NAME.d
  upsweep-shaders operator DIRECTORY NAME SOURCE     those, and upsweep_custom_NAME.h for C
  upsweep-shaders show VARIANT glsl|essl|spirv       a built-in variant, with its names
  upsweep-shaders version
  upsweep-shaders stamp                              a digest of the sources that it was built from
For upsweep's own build:
  upsweep-shaders module builtin|fault VARIANT FILE  as glslangValidator -x
  upsweep-shaders translate builtin|fault DIRECTORY VARIANT...
                                                     their text for GL, beside their SPIR-V
)";

void write_kernel(const fs::path& directory, const std::string& name, const fs::path& path) {
    std::set<fs::path> sources = {path};
    const Includer include = [&sources](const std::string& included, const std::string& includer) {
        const fs::path found = (fs::path(includer).parent_path() / included).lexically_normal();
        return fs::exists(found) ? std::optional(read_source(*sources.insert(found).first))
                                 : library_file("include/" + included);
    };
    const CompiledShader shader = compile(name, {{read_source(path)}, {}, include});
    write_file(directory / (name + ".hpp"), accessor_header("Shader", name));
    write_file(directory / (name + ".cpp"), kernel_source(name, shader.view()));
    write_dependencies(directory, name, sources);
}

void write_operator(const fs::path& directory, const std::string& name, const fs::path& path) {
    const SourceFile source = read_source(path);
    const auto custom = compile_operator(source.text, source.name);
    if (!custom) {
        throw CompileError(custom.error().message);
    }
    write_file(directory / (name + ".hpp"), accessor_header("CustomOperator", name));
    write_file(directory / (c_function(name) + ".h"), c_accessor_header(name));
    write_file(directory / (name + ".cpp"), operator_source(name, **custom));
    write_dependencies(directory, name, {path});
}

void show(const std::string& name, const std::string& language) {
    const CompiledShader shader =
        compile_variant(find_variant("builtin", name), std::nullopt, Names::keep);
    if (language == "spirv") {
        std::cout.write(reinterpret_cast<const char*>(shader.spirv.data()),
                        static_cast<std::streamsize>(shader.spirv.size() * 4));
    } else {
        std::cout << (language == "essl" ? shader.essl : shader.glsl);
    }
}

/// Returns false for wrong usage.
bool run(const std::vector<std::string>& words) {
    const auto is = [&words](std::string_view command, std::size_t arguments) {
        return words.size() == arguments + 1 && words[0] == command;
    };
    const auto is_among = [&words](std::size_t index, const std::set<std::string>& choices) {
        return choices.count(words[index]) != 0;
    };
    if (is("module", 3) && is_among(1, {"builtin", "fault"})) {
        write_module(find_variant(words[1], words[2]), words[3]);
    } else if (words.size() > 3 && words[0] == "translate" && is_among(1, {"builtin", "fault"})) {
        std::vector<Variant> variants;
        for (auto name = words.begin() + 3; name != words.end(); ++name) {
            variants.push_back(find_variant(words[1], *name));
        }
        translate_modules(variants, words[2]);
    } else if (is("kernel", 3)) {
        write_kernel(words[1], words[2], words[3]);
    } else if (is("operator", 3)) {
        write_operator(words[1], words[2], words[3]);
    } else if (is("show", 2) && is_among(2, {"glsl", "essl", "spirv"})) {
        show(words[1], words[2]);
    } else if (is("version", 0)) {
        std::cout << UPSWEEP_VERSION << '\n';
    } else if (is("stamp", 0)) {
        std::cout << stamp_digits(embedded_stamp()) << '\n';
    } else {
        return false;
    }
    return true;
}

}  // namespace
}  // namespace upsweep::compiler

int main(int argc, char** argv) {
    try {
        if (upsweep::compiler::run({argv + 1, argv + argc})) {
            return 0;
        }
        std::cerr << upsweep::compiler::usage;
        return 2;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
