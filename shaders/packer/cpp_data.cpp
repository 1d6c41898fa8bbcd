#include "cpp_data.hpp"

#include "pack.hpp"

namespace upsweep::internal::packing {
namespace {

/// Returns the initializer of a `Span`.
template <typename T>
std::string define_array(std::ostream& out, const char* type, const std::string& name,
                         Span<T> items) {
    if (items.empty()) {
        return "{}";
    }
    constexpr std::size_t in_line = 32;
    out << "constexpr " << type << ' ' << name << "[] = {";
    for (std::size_t i = 0; i < items.size(); ++i) {
        out << (i % in_line == 0 ? "\n" : "") << +items[i] << ',';
    }
    out << "};\n";
    return name;
}

}  // namespace

std::string define_shader(std::ostream& out, const std::string& name, const Shader& shader) {
    std::string fields = std::string("{\"") + shader.name + "\", ";
    fields += define_array(out, "std::uint32_t", name + "_spirv", shader.spirv) + ", ";
    fields += define_array(out, "char", name + "_glsl", shader.glsl) + ", ";
    fields += define_array(out, "char", name + "_essl", shader.essl) + ", ";
    return fields + std::to_string(shader.bindings) + ", " + std::to_string(shader.constant_bytes) +
           (shader.operator_has_loops ? ", true}" : ", false}");
}

std::string define_pack(std::ostream& out, const std::string& name, Span<Shader> shaders) {
    std::string entries;
    for (Shader entry : shaders) {
        entry.spirv = {};
        entry.glsl = entry.essl = {};
        entries += "    " + define_shader(out, name, entry) + ",\n";
    }
    out << "constexpr upsweep::Shader " << name << "_shaders[] = {\n" << entries << "};\n";
    std::string fields = "{" + name + "_shaders, ";
    fields += define_array<std::uint8_t>(out, "std::uint8_t", name + "_spirv", pack_spirv(shaders));
    fields += ", ";
    return fields +
           define_array<std::uint8_t>(out, "std::uint8_t", name + "_text", pack_text(shaders)) +
           "}";
}

}  // namespace upsweep::internal::packing
