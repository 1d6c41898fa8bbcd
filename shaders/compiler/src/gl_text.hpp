#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace upsweep::compiler {

/// The push constant block in the Vulkan text. Its members are m0, m1 and so on.
inline constexpr std::string_view constants_block = "upsweep_block";
/// The array of uvec4 that takes its place.
inline constexpr std::string_view constants_uniform = "upsweep_constants";

struct ConstantMember {
    /// An expression that reads the whole member from the uniform.
    std::string value;
    /// For an array of uvec4 or of uint, which is indexed where it lies: its place in the uniform.
    std::optional<std::uint32_t> first_vector;
    std::optional<std::uint32_t> first_word;
};

struct GlInterface {
    std::map<std::uint32_t, std::uint32_t> specialization_defaults;
    std::uint32_t constant_vectors = 0;
    std::vector<ConstantMember> constant_members;
    /// The buffers are views, called words_B and quads_B for binding B. A view is a storage block
    /// only if the macro BINDING_<view> is defined, since GL counts blocks that dead code names.
    /// Otherwise it may be a macro for another view, or else it is a stand-in that holds nothing.
    bool wired = false;
    /// The host's own blocks in such a text. They are always there, at BINDING_words_B.
    std::vector<std::uint32_t> custom_bindings;
};

/// Drops the push constant block from SPIRV-Cross's text, which then reads `constants_uniform`.
std::string with_constants_in_array(const std::string& vulkan_text,
                                    const std::vector<ConstantMember>& members);

/// Turns SPIRV-Cross's Vulkan GLSL or ESSL into compact text for OpenGL or OpenGL ES.
/// Specialization constant i becomes the macro SPIRV_CROSS_CONSTANT_ID_i.
std::string rewrite_for_gl(const std::string& vulkan_text, const GlInterface& gl);

}  // namespace upsweep::compiler
