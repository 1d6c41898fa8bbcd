#include "module_interface.hpp"

#include <map>
#include <set>

namespace upsweep::internal {

using spirv::Instruction;
using spirv::Op;

namespace {

bool is_binding(const Instruction& words) {
    return words.op() == Op::decorate && words[2] == spirv::decoration_binding;
}

bool is_non_writable(const Instruction& words) {
    return (words.op() == Op::decorate && words[2] == spirv::decoration_non_writable) ||
           (words.op() == Op::member_decorate && words[3] == spirv::decoration_non_writable);
}

/// Dead code may name a binding that has no port. It gets the first slot, which is written.
Wiring::Port port_of(const Wiring& wiring, const Instruction& binding) {
    return wiring.ports[binding[3]].value_or(Wiring::Port{});
}

/// The variables in slots that are written, and the types of their blocks.
std::set<std::uint32_t> written_views(const std::vector<Instruction>& instructions,
                                      const Wiring& wiring) {
    std::set<std::uint32_t> ids;
    std::map<std::uint32_t, std::uint32_t> pointees;
    for (const Instruction& words : instructions) {
        if (is_binding(words) && port_of(wiring, words).written) {
            ids.insert(words[1]);
        } else if (words.op() == Op::type_pointer) {
            pointees[words[1]] = words[3];
        } else if (words.op() == Op::variable && ids.count(words[2]) != 0) {
            ids.insert(pointees[words[1]]);
        }
    }
    return ids;
}

}  // namespace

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
    const auto written = wiring ? written_views(instructions, *wiring) : std::set<std::uint32_t>{};
    std::vector<std::uint32_t> output(module.begin(), module.begin() + spirv::header_words);
    for (const Instruction& words : instructions) {
        if (words.op() == Op::execution_mode && words[2] == spirv::mode_local_size) {
            output.insert(output.end(), {words[0], words[1], words[2], x, y, z});
        } else if (wiring && is_binding(words)) {
            output.insert(output.end(),
                          {words[0], words[1], words[2], port_of(*wiring, words).slot});
            if (written.count(words[1]) != 0) {
                output.insert(output.end(), {spirv::first_word(Op::decorate, 2), words[1],
                                             spirv::decoration_aliased});
            }
        } else if (!is_non_writable(words) || written.count(words[1]) == 0) {
            output.insert(output.end(), words.begin(), words.end());
        }
    }
    return output;
}

}  // namespace upsweep::internal
