#include "shared_bytes.hpp"

#include <spirv_cross/spirv.hpp>

#include <map>

#include "specialization.hpp"
#include "spirv_words.hpp"

namespace upsweep::test {
namespace {

spv::Op opcode_of(std::uint32_t first_word) {
    return static_cast<spv::Op>(first_word & spv::OpCodeMask);
}

/// Only types, constants and variables, which are quick to specialize.
std::vector<std::uint32_t> declarations_of(Span<std::uint32_t> module) {
    std::vector<std::uint32_t> kept(module.begin(), module.begin() + internal::spirv::header_words);
    for (const auto& words : internal::spirv::instructions_of(module)) {
        if (opcode_of(words[0]) == spv::OpFunction) {
            break;
        }
        kept.insert(kept.end(), words.begin(), words.end());
    }
    return kept;
}

/// The kernels share only words, and vectors and arrays of them.
std::uint64_t shared_words_in(const std::vector<std::uint32_t>& module) {
    // A constant's value, or the words of a type or of what a pointer points to.
    std::map<std::uint32_t, std::uint64_t> numbers;
    std::uint64_t total = 0;
    for (const auto& words : internal::spirv::instructions_of(module)) {
        const spv::Op opcode = opcode_of(words[0]);
        if (opcode == spv::OpConstant) {
            numbers[words[2]] = words[3];
        } else if (opcode == spv::OpTypeInt) {
            numbers[words[1]] = 1;
        } else if (opcode == spv::OpTypeVector && numbers.contains(words[2])) {
            numbers[words[1]] = numbers.at(words[2]) * words[3];
        } else if (opcode == spv::OpTypeArray && numbers.contains(words[2])) {
            numbers[words[1]] = numbers.at(words[2]) * numbers.at(words[3]);
        } else if (opcode == spv::OpTypePointer && words[2] == spv::StorageClassWorkgroup) {
            numbers[words[1]] = numbers.at(words[3]);
        } else if (opcode == spv::OpVariable && words[3] == spv::StorageClassWorkgroup) {
            total += numbers.at(words[1]);
        }
    }
    return total;
}

}  // namespace

std::uint64_t shared_bytes_of(const KernelNote& kernel) {
    struct Module {
        std::vector<std::uint32_t> declarations;
        std::map<std::vector<std::uint32_t>, std::uint64_t> bytes;
    };
    static std::map<const std::uint32_t*, Module> modules;
    Module& module = modules[kernel.spirv.data()];
    if (module.declarations.empty()) {
        module.declarations = declarations_of(kernel.spirv);
    }
    const auto [known, is_new] = module.bytes.try_emplace(kernel.specialization);
    if (is_new) {
        known->second = internal::bytes_of_words(
            shared_words_in(internal::specialize(module.declarations, kernel.specialization)));
    }
    return known->second;
}

}  // namespace upsweep::test
