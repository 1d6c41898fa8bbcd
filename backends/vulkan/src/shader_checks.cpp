#include "shader_checks.hpp"

#include <algorithm>
#include <array>

#include "module_interface.hpp"
#include "spirv_words.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

using spirv::Instruction;
using spirv::Op;

/// In the order of their SPIR-V capabilities, which is that of their Vulkan feature bits too.
constexpr std::array subgroup_operation_names = {
    "basic", "vote", "arithmetic", "ballot", "shuffle", "shuffle_relative", "clustered", "quad"};

Result<void> check_capability(const char* name, std::uint32_t capability,
                              const ShaderLimits& limits) {
    if (capability == spirv::capability_float64 && !limits.f64) {
        return unsupported("shader", name, " uses f64, which the host did not enable");
    }
    const std::uint32_t operation = capability - spirv::capability_group_non_uniform;
    if (operation >= subgroup_operation_names.size() ||
        (limits.subgroup_operations >> operation & 1U) != 0) {
        return {};
    }
    if (limits.subgroup_operations == 0) {
        return unsupported("shader", name, " uses subgroups, and the device has none");
    }
    return unsupported("shader", name, " uses GL_KHR_shader_subgroup_",
                       subgroup_operation_names[operation], ", which the device lacks");
}

}  // namespace

Result<void> check_module(const char* name, Span<std::uint32_t> module,
                          const ShaderLimits& limits) {
    const std::vector<Instruction> instructions = spirv::instructions_of(module);
    for (const Instruction& words : instructions) {
        if (words.op() == Op::capability) {
            UPSWEEP_TRY(check_capability(name, words[1], limits));
        }
    }
    const auto [x, y, z] = workgroup_size(instructions);
    if (std::min({x, y, z}) == 0 || std::uint64_t{x} * y > limits.max_invocations / z) {
        return unsupported("shader", name, " has workgroups of ", x, " x ", y, " x ", z,
                           ", and the device takes 1 to ", limits.max_invocations, " invocations");
    }
    if (x % limits.width_multiple != 0) {
        return invalid("subgroups", name, " has a workgroup width of ", x,
                       ", which is not a multiple of their size, ", limits.width_multiple);
    }
    return {};
}

}  // namespace upsweep::internal
