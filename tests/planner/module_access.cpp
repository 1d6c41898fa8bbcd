#include "module_access.hpp"

#include <spirv_cross/spirv.hpp>

#include <map>
#include <set>

#include "module_interface.hpp"

namespace upsweep::test {
namespace {

/// The decorations, types and variables of a module, and the bindings that it stores to.
struct Outline {
    std::vector<std::uint32_t> declarations;
    std::set<std::uint32_t> stored_bindings;
};

Outline outline_of(Span<std::uint32_t> module) {
    Outline outline = {{module.begin(), module.begin() + internal::spirv::header_words}, {}};
    std::map<std::uint32_t, std::uint32_t> bindings;
    bool in_code = false;
    for (const auto& words : internal::spirv::instructions_of(module)) {
        const auto op = static_cast<spv::Op>(words.op());
        const bool is_atomic = op >= spv::OpAtomicExchange && op <= spv::OpAtomicXor;
        in_code = in_code || op == spv::OpFunction;
        if (op == spv::OpDecorate && words[2] == spv::DecorationBinding) {
            bindings[words[1]] = words[3];
        } else if (op == spv::OpAccessChain && bindings.contains(words[3])) {
            bindings[words[2]] = bindings[words[3]];
        } else if (op == spv::OpStore || op == spv::OpAtomicStore || is_atomic) {
            if (const auto binding = bindings.find(words[is_atomic ? 3 : 1]);
                binding != bindings.end()) {
                outline.stored_bindings.insert(binding->second);
            }
        }
        if (!in_code && (op == spv::OpDecorate || op == spv::OpMemberDecorate ||
                         op == spv::OpTypePointer || op == spv::OpVariable)) {
            outline.declarations.insert(outline.declarations.end(), words.begin(), words.end());
        }
    }
    return outline;
}

std::bitset<max_bindings> read_only_slots(Span<std::uint32_t> module) {
    std::map<std::uint32_t, std::uint32_t> slots;
    std::set<std::uint32_t> read_only;
    std::bitset<max_bindings> found;
    for (const auto& words : internal::spirv::instructions_of(module)) {
        const auto op = static_cast<spv::Op>(words.op());
        if (op == spv::OpDecorate && words[2] == spv::DecorationBinding) {
            slots[words[1]] = words[3];
        } else if ((op == spv::OpDecorate && words[2] == spv::DecorationNonWritable) ||
                   (op == spv::OpMemberDecorate && words[3] == spv::DecorationNonWritable) ||
                   (op == spv::OpTypePointer && read_only.contains(words[3]))) {
            read_only.insert(words[1]);
        } else if (op == spv::OpVariable && slots.contains(words[2]) &&
                   (read_only.contains(words[1]) || read_only.contains(words[2]))) {
            found.set(slots[words[2]]);
        }
    }
    return found;
}

}  // namespace

void note_access(KernelNote& kernel) {
    static std::map<const std::uint32_t*, Outline> outlines;
    if (!outlines.contains(kernel.spirv.data())) {
        outlines.emplace(kernel.spirv.data(), outline_of(kernel.spirv));
    }
    const Outline& outline = outlines.at(kernel.spirv.data());
    for (const std::uint32_t binding : outline.stored_bindings) {
        if (const auto& port = kernel.wiring.ports.at(binding)) {
            kernel.stored.set(port->slot);
        }
    }
    kernel.read_only =
        read_only_slots(internal::settle_interface(outline.declarations, kernel.wiring));
}

}  // namespace upsweep::test
