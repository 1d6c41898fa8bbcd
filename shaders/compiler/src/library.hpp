#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "compile.hpp"
#include "source.hpp"
#include "upsweep/internal/catalog.hpp"

/// The library's own GLSL, which is embedded in the compiler.
namespace upsweep::compiler {

std::optional<SourceFile> library_file(const std::string& name);

/// `custom_operator` serves as "custom.glsl".
std::vector<std::uint32_t> variant_spirv(
    const Variant& variant, const std::optional<SourceFile>& custom_operator = std::nullopt);

/// All of the library's kernels reach GL through this, and none of a host's.
CompiledShader translate_variant(const Variant& variant, std::vector<std::uint32_t> spirv,
                                 Names names = Names::strip);

CompiledShader compile_variant(const Variant& variant,
                               const std::optional<SourceFile>& custom_operator = std::nullopt,
                               Names names = Names::strip);

using SpirvOf = std::function<std::vector<std::uint32_t>(const Variant&)>;

/// In order, on all cores. Throws the error of the first variant that has one.
std::vector<CompiledShader> translate_variants(const std::vector<Variant>& variants,
                                               const SpirvOf& spirv_of);

}  // namespace upsweep::compiler
