#include "modules.hpp"

#include <iomanip>
#include <sstream>

#include "packer/module_files.hpp"

namespace upsweep::compiler {

Variant find_variant(const std::string& group, const std::string& name) {
    for (const Variant& variant : group == "fault" ? fault_variants() : builtin_variants()) {
        if (variant.name == name) {
            return variant;
        }
    }
    throw CompileError(name + ": no such variant");
}

void write_module(const Variant& variant, const fs::path& path) {
    std::ostringstream text;
    const char* separator = "";
    for (const std::uint32_t word : variant_spirv(variant)) {
        text << std::exchange(separator, ",") << "0x" << std::hex << std::setfill('0')
             << std::setw(2 * sizeof word) << word;
    }
    write_file(path, text.str());
}

void translate_modules(const std::vector<Variant>& variants, const fs::path& directory) {
    const auto translated = translate_variants(variants, [&directory](const Variant& variant) {
        return internal::packing::read_words((directory / (variant.name + ".words")).string());
    });
    for (const CompiledShader& shader : translated) {
        write_file(directory / (shader.name + ".glsl"), shader.glsl);
        write_file(directory / (shader.name + ".essl"), shader.essl);
        write_file(directory / (shader.name + ".constant_bytes"),
                   std::to_string(shader.constant_bytes) + '\n');
    }
}

}  // namespace upsweep::compiler
