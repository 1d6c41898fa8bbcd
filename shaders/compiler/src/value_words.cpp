#include "value_words.hpp"

#include <algorithm>
#include <array>
#include <sstream>

#include "upsweep/types.hpp"

namespace upsweep::compiler {

using spirv_cross::CompilerError;
using spirv_cross::SPIRType;

ValueWords::ValueWords(const spirv_cross::Compiler& module, const SPIRType& type) {
    collect(module, type, "value");
}

// A double is never one of several scalars.
std::uint32_t ValueWords::size() const {
    return scalars_.front().type == SPIRType::Double ? 2
                                                     : static_cast<std::uint32_t>(scalars_.size());
}

const char* ValueWords::builtin_type() const {
    struct Builtin {
        SPIRType::BaseType scalar;
        std::size_t count;
        const char* name;
    };
    constexpr std::array<Builtin, 9> builtins = {{{SPIRType::UInt, 1, "uint"},
                                                  {SPIRType::Int, 1, "int"},
                                                  {SPIRType::Float, 1, "float"},
                                                  {SPIRType::UInt, 2, "uvec2"},
                                                  {SPIRType::Double, 1, "double"},
                                                  {SPIRType::UInt, 4, "uvec4"},
                                                  {SPIRType::Int, 4, "ivec4"},
                                                  {SPIRType::Float, 4, "vec4"},
                                                  {SPIRType::Float, 6, "mat3x2"}}};
    for (const Builtin& builtin : builtins) {
        if (builtin.count == scalars_.size() &&
            std::all_of(scalars_.begin(), scalars_.end(),
                        [&builtin](const Scalar& one) { return one.type == builtin.scalar; })) {
            return builtin.name;
        }
    }
    return "";
}

std::string ValueWords::packing(const std::string& type, const std::string& prefix) const {
    std::ostringstream pack;
    std::ostringstream unpack;
    for (std::size_t i = 0; i < scalars_.size(); ++i) {
        const auto& [path, scalar] = scalars_[i];
        const std::string word = "words[" + std::to_string(i) + "]";
        if (scalar == SPIRType::Double) {
            pack << "uvec2 halves = unpackDouble2x32(value);\nwords = uint[2](halves.x, "
                    "halves.y);\n";
            unpack << "value = packDouble2x32(uvec2(words[0], words[1]));\n";
        } else if (scalar == SPIRType::Float) {
            pack << word << " = floatBitsToUint(" << path << ");\n";
            unpack << path << " = uintBitsToFloat(" << word << ");\n";
        } else {
            pack << word << " = uint(" << path << ");\n";
            unpack << path << (scalar == SPIRType::Int ? " = int(" : " = uint(") << word << ");\n";
        }
    }
    const std::string words = "uint words[" + std::to_string(size()) + "]";
    return "void " + prefix + "pack(" + type + " value, out " + words + ") {\n" + pack.str() +
           "}\n" + type + " " + prefix + "unpack(" + words + ") {\n" + type + " value;\n" +
           unpack.str() + "return value;\n}\n";
}

void ValueWords::collect(const spirv_cross::Compiler& module, const SPIRType& type,
                         const std::string& path) {
    if (!type.array.empty() || type.vecsize > 1) {
        const std::uint32_t dimension = type.columns > 1 ? type.columns : type.vecsize;
        for (std::uint32_t i = 0; i < (type.array.empty() ? dimension : type.array.back()); ++i) {
            collect(module, module.get_type(type.parent_type),
                    path + "[" + std::to_string(i) + "]");
        }
    } else if (type.basetype == SPIRType::Struct) {
        for (std::size_t i = 0; i < type.member_types.size(); ++i) {
            collect(module, module.get_type(type.member_types[i]),
                    path + "._m" + std::to_string(i));
        }
    } else if (type.basetype == SPIRType::Boolean) {
        throw CompilerError("`Value` cannot hold a bool; use a uint");
    } else if (scalars_.size() == max_element_words) {
        throw CompilerError("`Value` has more than " + std::to_string(max_element_words) +
                            " words");
    } else {
        scalars_.push_back({path, type.basetype});
    }
}

}  // namespace upsweep::compiler
