#include "library.hpp"

#include <algorithm>
#include <future>
#include <thread>

#include "embedded.hpp"
#include "front_end.hpp"

namespace upsweep::compiler {

std::optional<SourceFile> library_file(const std::string& name) {
    static const std::vector<SourceFile> files = embedded_sources();
    const auto found = std::find_if(files.begin(), files.end(),
                                    [&name](const SourceFile& file) { return file.name == name; });
    return found == files.end() ? std::nullopt : std::optional(*found);
}

std::vector<std::uint32_t> variant_spirv(const Variant& variant,
                                         const std::optional<SourceFile>& custom_operator) {
    const auto kernel = library_file(variant.kernel_file);
    if (!kernel) {
        throw CompileError(variant.kernel_file + ": no such kernel");
    }
    const Includer include = [&](const std::string& name, const std::string& /*includer*/) {
        return name == "custom.glsl" ? custom_operator : library_file(name);
    };
    try {
        return compile_to_spirv({{*kernel}, variant.defines, include});
    } catch (const CompileError& error) {
        throw CompileError(error.what() + (" (in " + variant.name + ")"));
    }
}

CompiledShader translate_variant(const Variant& variant, std::vector<std::uint32_t> spirv,
                                 Names names) {
    return translate(variant.name, std::move(spirv), variant.name, names, Buffers::wired);
}

CompiledShader compile_variant(const Variant& variant,
                               const std::optional<SourceFile>& custom_operator, Names names) {
    return translate_variant(variant, variant_spirv(variant, custom_operator), names);
}

std::vector<CompiledShader> translate_variants(const std::vector<Variant>& variants,
                                               const SpirvOf& spirv_of) {
    const auto make = [&spirv_of](const Variant& variant) {
        return translate_variant(variant, spirv_of(variant));
    };
    const std::size_t threads = std::max(1U, std::thread::hardware_concurrency());
    std::vector<std::future<CompiledShader>> started;
    std::vector<CompiledShader> shaders;
    while (shaders.size() < variants.size()) {
        while (started.size() < std::min(variants.size(), shaders.size() + threads)) {
            started.push_back(std::async(std::launch::async, make, variants[started.size()]));
        }
        shaders.push_back(started[shaders.size()].get());
    }
    return shaders;
}

}  // namespace upsweep::compiler
