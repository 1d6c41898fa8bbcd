#include "translator.hpp"

#include <algorithm>
#include <set>

#include "instructions.hpp"
#include "interface/custom.h"
#include "upsweep/compute.hpp"

namespace upsweep::compiler {
namespace {

using spirv_cross::CompilerError;
using spirv_cross::SPIRType;

constexpr std::uint32_t vector_bytes = 16;

bool is_shared_memory(std::uint32_t storage_class) {
    return storage_class == spv::StorageClassUniform ||
           storage_class == spv::StorageClassStorageBuffer ||
           storage_class == spv::StorageClassWorkgroup;
}

bool is_subgroup_operation(spv::Op opcode) {
    return opcode >= spv::OpGroupNonUniformElect && opcode <= spv::OpGroupNonUniformQuadSwap;
}

/// Layout rules keep a vector within one item of the uniform array.
std::string read_vector(const SPIRType& type, std::uint32_t offset) {
    std::string words = std::string(constants_uniform) + "[" +
                        std::to_string(offset / vector_bytes) + "]." +
                        std::string("xyzw").substr(offset % vector_bytes / 4, type.vecsize);
    switch (type.basetype) {
        case SPIRType::UInt:
            return words;
        case SPIRType::Float:
            return "uintBitsToFloat(" + words + ")";
        case SPIRType::Int:
            return (type.vecsize == 1 ? "int" : "ivec" + std::to_string(type.vecsize)) + "(" +
                   words + ")";
        default:
            throw CompilerError("push constants must be made of 32-bit scalars");
    }
}

}  // namespace

Translator::Translator(const std::vector<std::uint32_t>& spirv) : CompilerGLSL(spirv) {
    pin_accesses(spirv);
    pin_negated_shifts(spirv);
}

// Older PowerVR compilers fail on `x << -y`, unless the distance has a variable of its own.
void Translator::pin_negated_shifts(const std::vector<std::uint32_t>& spirv) {
    std::set<std::uint32_t> negations;
    for_each_instruction(spirv, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpSNegate) {
            negations.insert(words[2]);
        } else if (opcode >= spv::OpShiftRightLogical && opcode <= spv::OpShiftLeftLogical &&
                   negations.count(words[4]) != 0) {
            forced_temporaries.insert(words[4]);
        }
    });
}

// SPIRV-Cross pastes an expression wherever its value is used, which can repeat a load or move a
// subgroup operation under a condition. Its `force_temporary` option prevents that, but also turns
// every counted loop into `for (;;)` and doubles the text. So only these values get a variable.
void Translator::pin_accesses(const std::vector<std::uint32_t>& spirv) {
    std::set<std::uint32_t> pointers;
    for_each_instruction(spirv, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpVariable || opcode == spv::OpAccessChain) {
            if (is_shared_memory(get_type(words[1]).storage)) {
                pointers.insert(words[2]);
            }
        } else if ((opcode == spv::OpLoad && pointers.count(words[3]) != 0) ||
                   opcode == spv::OpFunctionCall || is_subgroup_operation(opcode)) {
            forced_temporaries.insert(words[2]);
        }
    });
}

std::uint32_t Translator::bindings(std::uint32_t limit) const {
    const auto resources = get_shader_resources();
    if (!resources.uniform_buffers.empty() || !resources.storage_images.empty() ||
        !resources.sampled_images.empty() || !resources.separate_images.empty() ||
        !resources.separate_samplers.empty()) {
        throw CompilerError("a kernel can use only storage buffers and push constants");
    }
    std::uint32_t count = 0;
    for (const auto& block : resources.storage_buffers) {
        const std::uint32_t binding = get_decoration(block.id, spv::DecorationBinding);
        if (get_decoration(block.id, spv::DecorationDescriptorSet) != 0 || binding >= limit ||
            !get_type(block.type_id).array.empty()) {
            throw CompilerError("buffer " + block.name +
                                " must be one block in set 0, at a binding below " +
                                std::to_string(limit));
        }
        count = std::max(count, binding + 1);
    }
    return count;
}

std::uint32_t Translator::constant_bytes() const {
    const auto blocks = get_shader_resources().push_constant_buffers;
    const std::size_t bytes =
        blocks.empty() ? 0 : get_declared_struct_size(get_type(blocks[0].base_type_id));
    if (bytes > max_constant_bytes) {
        throw CompilerError("the push constants take " + std::to_string(bytes) +
                            " bytes; the limit is " + std::to_string(max_constant_bytes));
    }
    return static_cast<std::uint32_t>(bytes);
}

bool Translator::uses(spv::Capability capability) const {
    const auto& declared = get_declared_capabilities();
    return std::find(declared.begin(), declared.end(), capability) != declared.end();
}

std::string Translator::type_name(const SPIRType& type) {
    std::string sizes;
    for (const std::uint32_t size : type.array) {
        sizes.insert(0, "[" + std::to_string(size) + "]");
    }
    return type_to_glsl(type) + sizes;
}

std::string Translator::to_vulkan_glsl(std::uint32_t version, bool es) {
    options.version = version;
    options.es = es;
    options.vulkan_semantics = true;
    return compile();
}

// Only Vulkan semantics give subgroup arithmetic and shuffles, so GL text is made from that output.
std::string Translator::to_gl(std::uint32_t version, bool es, bool wired) {
    options.version = version;
    options.es = es;
    GlInterface gl;
    gl.wired = wired;
    if (wired) {
        gl.custom_bindings = name_views();
    }
    gl.specialization_defaults = specialization_defaults();
    gl.constant_vectors = (constant_bytes() + vector_bytes - 1) / vector_bytes;
    gl.constant_members = name_constant_members();
    return rewrite_for_gl(to_vulkan_glsl(version, es), gl);
}

std::map<std::uint32_t, std::uint32_t> Translator::specialization_defaults() const {
    std::map<std::uint32_t, std::uint32_t> defaults;
    for (const auto& constant : get_specialization_constants()) {
        const auto& value = get_constant(constant.id);
        if (get_type(value.constant_type).basetype != SPIRType::UInt) {
            throw CompilerError("specialization constant " + std::to_string(constant.constant_id) +
                                " must be a uint");
        }
        // A workgroup size, which is 1 unless stated, may share its id with a named constant.
        std::uint32_t& entry = defaults[constant.constant_id];
        entry = std::max(entry, value.scalar());
    }
    return defaults;
}

std::vector<std::uint32_t> Translator::name_views() {
    std::vector<std::uint32_t> custom_bindings;
    for (const auto& block : get_shader_resources().storage_buffers) {
        const std::uint32_t binding = get_decoration(block.id, spv::DecorationBinding);
        if (binding >= UPSWEEP_FIRST_CUSTOM_BINDING) {
            custom_bindings.push_back(binding);
            continue;
        }
        const bool is_quads = get_type(get_type(block.base_type_id).member_types[0]).vecsize == 4;
        const std::string name = (is_quads ? "quads_" : "words_") + std::to_string(binding);
        set_name(block.id, name);
        set_name(block.base_type_id, "Block_" + name);
        set_member_name(block.base_type_id, 0, "at");
    }
    return custom_bindings;
}

// `flatten_buffer_block` takes neither mixed types nor a component chosen at run time.
std::vector<ConstantMember> Translator::name_constant_members() {
    std::vector<ConstantMember> members;
    for (const auto& block : get_shader_resources().push_constant_buffers) {
        set_name(block.id, std::string(constants_block));
        set_name(block.base_type_id, "UpsweepConstants");
        const SPIRType& type = get_type(block.base_type_id);
        for (std::uint32_t i = 0; i < type.member_types.size(); ++i) {
            if (has_member_decoration(type.self, i, spv::DecorationRowMajor)) {
                throw CompilerError("push constants cannot be row_major");
            }
            set_member_name(type.self, i, "m" + std::to_string(i));
            const std::uint32_t offset = type_struct_member_offset(type, i);
            const SPIRType& item = get_type(type.member_types[i]);
            ConstantMember& member = members.emplace_back();
            member.value =
                read_constant(type.member_types[i], offset,
                              item.columns > 1 ? type_struct_member_matrix_stride(type, i) : 0);
            if (item.array.size() == 1 && type_to_glsl(item) == "uvec4") {
                member.first_vector = offset / vector_bytes;
            } else if (item.array.size() == 1 && type_to_glsl(item) == "uint" &&
                       get_decoration(type.member_types[i], spv::DecorationArrayStride) ==
                           sizeof(std::uint32_t)) {
                member.first_word = offset / sizeof(std::uint32_t);
            }
        }
    }
    return members;
}

std::string Translator::read_constant(std::uint32_t type_id, std::uint32_t offset,
                                      std::uint32_t matrix_stride) {
    const SPIRType& type = get_type(type_id);
    std::string parts;
    if (!type.array.empty()) {
        if (!type.array_size_literal.back()) {
            throw CompilerError("an array of push constants needs a fixed size");
        }
        const std::uint32_t stride = get_decoration(type_id, spv::DecorationArrayStride);
        for (std::uint32_t i = 0; i < type.array.back(); ++i) {
            parts += ", " + read_constant(type.parent_type, offset + i * stride, matrix_stride);
        }
    } else if (type.basetype == SPIRType::Struct) {
        throw CompilerError("push constants cannot hold a struct");
    } else if (type.columns > 1) {
        for (std::uint32_t i = 0; i < type.columns; ++i) {
            parts += ", " + read_vector(type, offset + i * matrix_stride);
        }
    } else {
        return read_vector(type, offset);
    }
    return type_name(type) + "(" + parts.substr(2) + ")";
}

}  // namespace upsweep::compiler
