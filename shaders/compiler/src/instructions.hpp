#pragma once

#include <spirv.hpp>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "upsweep/span.hpp"

namespace upsweep::compiler {

inline constexpr std::size_t spirv_header_words = 5;

/// Calls `visit(opcode, words)` for a valid module's instructions. Operands start at `words[1]`.
template <typename Visit>
void for_each_instruction(const std::vector<std::uint32_t>& spirv, Visit visit) {
    for (std::size_t at = spirv_header_words; at < spirv.size();) {
        const Span<std::uint32_t> words(&spirv[at], spirv[at] >> spv::WordCountShift);
        visit(static_cast<spv::Op>(spirv[at] & spv::OpCodeMask), words);
        at += words.size();
    }
}

/// And line numbers.
inline std::vector<std::uint32_t> strip_names(const std::vector<std::uint32_t>& spirv) {
    std::vector<std::uint32_t> stripped(spirv.begin(), spirv.begin() + spirv_header_words);
    for_each_instruction(spirv, [&stripped](spv::Op opcode, Span<std::uint32_t> words) {
        if (opcode != spv::OpName && opcode != spv::OpMemberName && opcode != spv::OpSource &&
            opcode != spv::OpSourceExtension && opcode != spv::OpModuleProcessed &&
            opcode != spv::OpSourceContinued && opcode != spv::OpString && opcode != spv::OpLine) {
            stripped.insert(stripped.end(), words.begin(), words.end());
        }
    });
    return stripped;
}

}  // namespace upsweep::compiler
