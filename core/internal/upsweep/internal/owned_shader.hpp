#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "upsweep/device.hpp"
#include "upsweep/shader.hpp"

namespace upsweep::internal {

struct OwnedShader {
    std::string name = {};
    std::vector<std::uint32_t> spirv = {};
    std::string glsl = {};
    /// Empty if the shader uses f64.
    std::string essl = {};
    std::uint32_t bindings = 0;
    std::uint32_t constant_bytes = 0;
    bool operator_has_loops = false;

    [[nodiscard]] Shader view() const {
        return {name.c_str(), spirv, glsl, essl, bindings, constant_bytes, operator_has_loops};
    }
};

/// `pack.shaders[index]`, with only the code that this API takes.
OwnedShader unpack(const ShaderPack& pack, std::size_t index, Api api);

}  // namespace upsweep::internal
