#include "tables.hpp"

#include <iomanip>
#include <sstream>

#include "cpp_source.hpp"

namespace upsweep::compiler {
namespace {

std::vector<Variant> variants_of(const std::string& group) {
    return group == "fault" ? fault_variants() : builtin_variants();
}

std::vector<std::uint32_t> read_module(const fs::path& path) {
    std::istringstream text(read_source(path).text);
    std::vector<std::uint32_t> words;
    for (std::uint32_t word = 0; text >> std::hex >> word; text.ignore()) {
        words.push_back(word);
    }
    return words;
}

}  // namespace

Variant find_variant(const std::string& group, const std::string& name) {
    for (const Variant& variant : variants_of(group)) {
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

void write_table_of_modules(const std::string& table, const fs::path& directory) {
    const std::string group = table == "fault" ? "fault" : "builtin";
    const auto compiled = translate_variants(variants_of(group), [&](const Variant& variant) {
        return read_module(directory / group / (variant.name + ".words"));
    });
    std::vector<Shader> shaders;
    for (const CompiledShader& shader : compiled) {
        Shader& view = shaders.emplace_back(shader.view());
        if (table == "gl") {
            view.spirv = {};
        }
    }
    write_file(directory / (table + "_shaders.cpp"), table_source(table + "_shaders", shaders));
}

}  // namespace upsweep::compiler
