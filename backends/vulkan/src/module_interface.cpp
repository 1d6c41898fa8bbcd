#include "module_interface.hpp"

#include <map>

namespace upsweep::internal {

using spirv::Instruction;
using spirv::Op;

std::array<std::uint32_t, 3> workgroup_size(const std::vector<Instruction>& instructions) {
    std::array<std::uint32_t, 3> size = {1, 1, 1};
    std::uint32_t built_in = 0;
    std::map<std::uint32_t, std::uint32_t> constants;
    for (const Instruction& words : instructions) {
        if (words.op() == Op::execution_mode && words[2] == spirv::mode_local_size) {
            size = {words[3], words[4], words[5]};
        } else if (words.op() == Op::decorate && words[2] == spirv::decoration_built_in &&
                   words[3] == spirv::built_in_workgroup_size) {
            built_in = words[1];
        } else if (words.op() == Op::constant) {
            constants[words[2]] = words[3];
        } else if (words.op() == Op::constant_composite && words[2] == built_in) {
            return {constants[words[3]], constants[words[4]], constants[words[5]]};
        }
    }
    return size;
}

std::vector<std::uint32_t> settle_interface(Span<std::uint32_t> module,
                                            const std::optional<Wiring>& wiring) {
    const std::vector<Instruction> instructions = spirv::instructions_of(module);
    const auto [x, y, z] = workgroup_size(instructions);
    std::vector<std::uint32_t> output(module.begin(), module.begin() + spirv::header_words);
    for (const Instruction& words : instructions) {
        if (words.op() == Op::execution_mode && words[2] == spirv::mode_local_size) {
            output.insert(output.end(), {words[0], words[1], words[2], x, y, z});
        } else if (wiring && words.op() == Op::decorate && words[2] == spirv::decoration_binding) {
            // Dead code may name a role that has no port. The first binding is written anyway.
            const Wiring::Port port = wiring->ports[words[3]].value_or(Wiring::Port{});
            output.insert(output.end(), {words[0], words[1], words[2], port.binding});
            if (port.aliased) {
                output.insert(output.end(), {spirv::first_word(Op::decorate, 2), words[1],
                                             spirv::decoration_aliased});
            }
        } else {
            output.insert(output.end(), words.begin(), words.end());
        }
    }
    return output;
}

}  // namespace upsweep::internal
