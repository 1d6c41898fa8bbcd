#include "library.hpp"

#include <algorithm>
#include <future>
#include <thread>

namespace upsweep::compiler {

std::optional<SourceFile> library_file(const std::string& name) {
    static const std::vector<SourceFile> files = embedded_sources();
    const auto found = std::find_if(files.begin(), files.end(),
                                    [&name](const SourceFile& file) { return file.name == name; });
    return found == files.end() ? std::nullopt : std::optional(*found);
}

CompiledShader compile_variant(const Variant& variant,
                               const std::optional<SourceFile>& custom_operator, Names names) {
    const auto kernel = library_file(variant.kernel_file);
    if (!kernel) {
        throw CompileError(variant.kernel_file + ": no such kernel");
    }
    const Includer include = [&](const std::string& name, const std::string& /*includer*/) {
        if (name != "operator.glsl") {
            return library_file(name);
        }
        return variant.operator_file.empty() ? custom_operator
                                             : library_file(variant.operator_file);
    };
    try {
        return compile(variant.name, {{*kernel}, variant.defines, include}, names);
    } catch (const CompileError& error) {
        throw CompileError(error.what() + (" (in " + variant.name + ")"));
    }
}

std::vector<CompiledShader> compile_variants(const std::vector<Variant>& variants,
                                             const std::optional<SourceFile>& custom_operator) {
    const std::size_t threads = std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::future<CompiledShader>> started;
    std::vector<CompiledShader> shaders;
    while (shaders.size() < variants.size()) {
        while (started.size() < std::min(variants.size(), shaders.size() + threads)) {
            started.push_back(std::async(std::launch::async, compile_variant,
                                         variants[started.size()], custom_operator, Names::strip));
        }
        shaders.push_back(started[shaders.size()].get());
    }
    return shaders;
}

}  // namespace upsweep::compiler
