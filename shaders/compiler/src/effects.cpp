#include "effects.hpp"

#include "instructions.hpp"

namespace upsweep::compiler {
namespace {

/// The word of an instruction that may be a pointer, and whether it then writes through it.
struct PointerUse {
    std::size_t word = 0;
    bool writes = false;
};

/// glslang copies a function's arguments, so no call takes a pointer into a buffer.
PointerUse pointer_use(spv::Op opcode, Span<std::uint32_t> words) {
    if (opcode == spv::OpLoad || opcode == spv::OpAtomicLoad || opcode == spv::OpArrayLength) {
        return {3, false};
    }
    if (opcode == spv::OpStore || opcode == spv::OpAtomicStore) {
        return {1, true};
    }
    if (opcode >= spv::OpAtomicExchange && opcode <= spv::OpAtomicXor) {
        return {3, true};
    }
    // As `modf` does.
    return opcode == spv::OpExtInst ? PointerUse{words.size() - 1, true} : PointerUse{};
}

Effects::Lines lines_of(const std::vector<std::uint32_t>& spirv) {
    Effects::Lines lines;
    std::set<std::uint32_t> types_not_of_32_bits;
    int line = 0;
    for_each_instruction(spirv, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpLine) {
            line = static_cast<int>(words[2]);
        } else if (opcode == spv::OpControlBarrier || opcode == spv::OpMemoryBarrier) {
            lines.barrier = line;
        } else if (opcode >= spv::OpGroupNonUniformElect &&
                   opcode <= spv::OpGroupNonUniformQuadSwap) {
            lines.subgroup_operation = line;
        } else if (((opcode == spv::OpTypeInt || opcode == spv::OpTypeFloat) && words[2] != 32) ||
                   (opcode == spv::OpTypeVector && types_not_of_32_bits.count(words[2]) != 0)) {
            types_not_of_32_bits.insert(words[1]);
        } else if (lines.scalar_not_of_32_bits == 0 && words.size() > 2 &&
                   types_not_of_32_bits.count(words[1]) != 0) {
            lines.scalar_not_of_32_bits = line;
        }
    });
    return lines;
}

}  // namespace

Effects::Effects(const std::vector<std::uint32_t>& spirv) : lines_(lines_of(spirv)) {
    std::map<std::uint32_t, std::uint32_t> variable_of_pointer;
    Function* function = nullptr;
    int line = 0;
    for_each_instruction(spirv, [&](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode == spv::OpLine) {
            line = static_cast<int>(words[2]);
        } else if (opcode == spv::OpFunction) {
            function = &functions_[words[2]];
        } else if (function == nullptr) {
            if (opcode == spv::OpVariable ||
                (opcode >= spv::OpSpecConstantTrue && opcode <= spv::OpSpecConstant)) {
                globals_.push_back(words[2]);
                variable_of_pointer[words[2]] = words[2];
            }
        } else if (opcode == spv::OpFunctionCall) {
            function->callees.insert(words[3]);
        } else if (opcode == spv::OpAccessChain && variable_of_pointer.count(words[3]) != 0) {
            variable_of_pointer[words[2]] = variable_of_pointer[words[3]];
        } else if (const PointerUse use = pointer_use(opcode, words);
                   use.word != 0 && variable_of_pointer.count(words[use.word]) != 0) {
            function->accesses.push_back({variable_of_pointer[words[use.word]], use.writes, line});
        }
    });
}

std::vector<Access> Effects::of(std::uint32_t function) const {
    std::vector<Access> accesses;
    std::set<std::uint32_t> seen = {function};
    for (std::vector<std::uint32_t> unread = {function}; !unread.empty();) {
        const Function& next = functions_.at(unread.back());
        unread.pop_back();
        accesses.insert(accesses.end(), next.accesses.begin(), next.accesses.end());
        for (const std::uint32_t callee : next.callees) {
            if (seen.insert(callee).second) {
                unread.push_back(callee);
            }
        }
    }
    return accesses;
}

}  // namespace upsweep::compiler
