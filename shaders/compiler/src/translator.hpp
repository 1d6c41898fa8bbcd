#pragma once

#include <spirv_glsl.hpp>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "gl_text.hpp"

namespace upsweep::compiler {

/// SPIRV-Cross, set up so that a memory access in the source stays one access in the text.
/// It throws `spirv_cross::CompilerError`, which names no file. Translate once with each object.
class Translator : public spirv_cross::CompilerGLSL {
public:
    explicit Translator(const std::vector<std::uint32_t>& spirv);

    /// Throws if the shader has a resource that the compute interface cannot supply.
    [[nodiscard]] std::uint32_t bindings(std::uint32_t limit) const;
    [[nodiscard]] std::uint32_t constant_bytes() const;
    [[nodiscard]] bool uses(spv::Capability capability) const;
    [[nodiscard]] std::string type_name(const spirv_cross::SPIRType& type);

    /// Gives the push constants the names that gl_text.hpp expects.
    std::vector<ConstantMember> name_constant_members();

    std::string to_vulkan_glsl(std::uint32_t version, bool es);
    std::string to_gl(std::uint32_t version, bool es, bool wired);

private:
    void pin_accesses(const std::vector<std::uint32_t>& spirv);
    void pin_negated_shifts(const std::vector<std::uint32_t>& spirv);
    [[nodiscard]] std::map<std::uint32_t, std::uint32_t> specialization_defaults() const;
    /// Gives the bindings of the host's own blocks.
    std::vector<std::uint32_t> name_views();
    std::string read_constant(std::uint32_t type_id, std::uint32_t offset,
                              std::uint32_t matrix_stride);
};

}  // namespace upsweep::compiler
