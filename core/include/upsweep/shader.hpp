#pragma once

#include <array>
#include <cstdint>

#include "upsweep/span.hpp"

namespace upsweep {

/// One compute shader in the languages of all APIs, as `upsweep_add_kernel()` generates it.
/// Pass it on; its members belong to the library version that generated it.
struct Shader {
    const char* name = "";
    Span<std::uint32_t> spirv;
    Span<char> glsl;
    Span<char> essl;
    /// The shader's storage buffers lie in set 0, at the bindings below this number.
    std::uint32_t bindings = 0;
    std::uint32_t constant_bytes = 0;
    /// It holds a user's functions whose loops could not be unrolled.
    bool operator_has_loops = false;
};

/// What a user's `load`, `keep`, `key` and `store` may declare.
inline constexpr std::uint32_t max_custom_buffers = 8;
inline constexpr std::uint32_t max_custom_constant_bytes = 32;

/// What generated code hands to the library.
namespace internal {

/// Variants of the library's kernels.
struct ShaderPack {
    /// Their code is either in here, or packed below until an operation is created.
    Span<Shader> shaders = {};
    Span<std::uint8_t> spirv = {};
    /// GLSL and ESSL.
    Span<std::uint8_t> text = {};
};

/// One of a user's functions.
struct CustomFunction {
    bool is_defined = false;
    /// A bit for each binding.
    std::uint32_t reads = 0;
    std::uint32_t writes = 0;
    bool reads_constants = false;
};

/// The buffers and constants that a user's file declares.
struct CustomResources {
    /// A bit for each.
    std::uint32_t bindings = 0;
    std::uint32_t constant_bytes = 0;
    /// Of each block, without an array of open length.
    std::array<std::uint32_t, max_custom_buffers> least_bytes = {};
};

}  // namespace internal

/// A user's file, as `upsweep_add_operator()` or `compiler::compile_operator()` generates it: an
/// operator, loads and stores, or both. Its members belong to the library version that generated
/// it, except the two sizes.
struct CustomOperator {
    /// 32-bit words in a `Value`. 0 if the file has none.
    std::uint32_t words = 0;
    /// Words in an input element: 1 if the operator has `lift`, else `words`.
    std::uint32_t input_words = 0;
    internal::ShaderPack pack;
    /// Names the library's sources that the shaders hold. Any other library refuses the operator.
    std::uint64_t stamp = 0;
    /// Without one, a `Value` is of this GLSL type, and a built-in operator combines it.
    bool has_operator = true;
    const char* builtin_type = "";
    internal::CustomFunction load = {};
    internal::CustomFunction store = {};
    internal::CustomFunction keep = {};
    /// A compaction's `store`.
    internal::CustomFunction store_kept = {};
    internal::CustomFunction key = {};
    internal::CustomResources resources = {};
};

}  // namespace upsweep
