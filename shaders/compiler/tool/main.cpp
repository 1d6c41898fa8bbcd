// The build runs this program; cmake/Shaders.cmake says how.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <set>
#include <sstream>

#include "cpp_source.hpp"
#include "library.hpp"
#include "upsweep/compiler.hpp"

namespace upsweep::compiler {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(usage:
  upsweep-shaders builtin DIRECTORY               vulkan_shaders.cpp and gl_shaders.cpp
  upsweep-shaders fault DIRECTORY                 fault_shaders.cpp
  upsweep-shaders kernel DIRECTORY NAME SOURCE    NAME.hpp, NAME.cpp and NAME.d
  upsweep-shaders operator DIRECTORY NAME SOURCE  NAME.hpp, NAME.cpp and NAME.d
  upsweep-shaders show VARIANT glsl|essl|spirv    a built-in variant, with its names
  upsweep-shaders version
)";

SourceFile read_source(const fs::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file || !fs::is_regular_file(path)) {
        throw CompileError(path.generic_string() + ": cannot be read");
    }
    std::ostringstream text;
    text << file.rdbuf();
    return {path.generic_string(), clean_text(text.str())};
}

void write_file(const fs::path& path, const std::string& text) {
    fs::create_directories(path.parent_path());
    std::ofstream file(path, std::ios::binary);
    if (!(file << text).flush()) {
        throw CompileError(path.generic_string() + ": cannot be written");
    }
}

void write_dependencies(const fs::path& directory, const std::string& name,
                        const std::set<fs::path>& sources) {
    const auto escaped = [](const fs::path& path) {
        std::string text;
        for (const char c : fs::absolute(path).generic_string()) {
            text += c == ' ' || c == '#' ? std::string{'\\', c} : std::string{c};
        }
        return text;
    };
    std::string rule = escaped(directory / (name + ".cpp")) + ":";
    for (const fs::path& source : sources) {
        rule += " " + escaped(source);
    }
    write_file(directory / (name + ".d"), rule + "\n");
}

struct Languages {
    bool spirv;
    bool text;
};

void write_table(const fs::path& directory, const std::string& function,
                 const std::vector<CompiledShader>& compiled, Languages languages) {
    std::vector<Shader> shaders;
    for (const CompiledShader& shader : compiled) {
        Shader& view = shaders.emplace_back(shader.view());
        if (!languages.spirv) {
            view.spirv = {};
        }
        if (!languages.text) {
            view.glsl = view.essl = {};
        }
    }
    write_file(directory / (function + ".cpp"), table_source(function, shaders));
}

void write_kernel(const fs::path& directory, const std::string& name, const fs::path& path) {
    std::set<fs::path> sources = {path};
    const Includer include = [&sources](const std::string& included, const std::string& includer) {
        const fs::path found = (fs::path(includer).parent_path() / included).lexically_normal();
        return fs::exists(found) ? std::optional(read_source(*sources.insert(found).first))
                                 : std::nullopt;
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
    write_file(directory / (name + ".cpp"), operator_source(name, **custom));
    write_dependencies(directory, name, {path});
}

void show(const std::string& name, const std::string& language) {
    for (const Variant& variant : builtin_variants()) {
        if (variant.name != name) {
            continue;
        }
        const CompiledShader shader = compile_variant(variant, std::nullopt, Names::keep);
        if (language == "spirv") {
            std::cout.write(reinterpret_cast<const char*>(shader.spirv.data()),
                            static_cast<std::streamsize>(shader.spirv.size() * 4));
        } else {
            std::cout << (language == "essl" ? shader.essl : shader.glsl);
        }
        return;
    }
    throw CompileError(name + ": no such variant");
}

/// Returns false for wrong usage.
bool run(const std::vector<std::string>& words) {
    const auto is = [&words](std::string_view command, std::size_t arguments) {
        return words.size() == arguments + 1 && words[0] == command;
    };
    if (is("builtin", 1)) {
        const auto shaders = compile_variants(builtin_variants());
        write_table(words[1], "vulkan_shaders", shaders, {true, false});
        write_table(words[1], "gl_shaders", shaders, {false, true});
    } else if (is("fault", 1)) {
        write_table(words[1], "fault_shaders", compile_variants(fault_variants()), {true, true});
    } else if (is("kernel", 3)) {
        write_kernel(words[1], words[2], words[3]);
    } else if (is("operator", 3)) {
        write_operator(words[1], words[2], words[3]);
    } else if (is("show", 2) &&
               std::set<std::string>{"glsl", "essl", "spirv"}.count(words[2]) != 0) {
        show(words[1], words[2]);
    } else if (is("version", 0)) {
        std::cout << UPSWEEP_VERSION << '\n';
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
