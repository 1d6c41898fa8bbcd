#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "source.hpp"
#include "upsweep/shader.hpp"

namespace upsweep::compiler {

struct CompiledShader {
    std::string name;
    std::vector<std::uint32_t> spirv;
    std::string glsl;
    /// Empty if the shader uses f64.
    std::string essl;
    std::uint32_t bindings = 0;
    std::uint32_t constant_bytes = 0;

    [[nodiscard]] Shader view() const {
        return {name.c_str(), spirv, glsl, essl, bindings, constant_bytes};
    }
};

/// Whether the output keeps the source's identifiers. They change nothing but its size.
enum class Names { strip, keep };

/// What a module's `binding` numbers mean: a host's are final, and the library's get slots later.
enum class Buffers { fixed, wired };

/// Adds GLSL 430 and ESSL 310 to SPIR-V, and validates each. Throws `CompileError`.
CompiledShader translate(std::string name, std::vector<std::uint32_t> spirv,
                         const std::string& file_name, Names names, Buffers buffers);

/// A host's kernel, from Vulkan GLSL.
CompiledShader compile(std::string name, const Source& source, Names names = Names::strip);

}  // namespace upsweep::compiler
