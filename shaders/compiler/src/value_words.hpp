#pragma once

#include <spirv_cross.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace upsweep::compiler {

/// The words of a user's `Value`, in the order in which they lie in a buffer.
class ValueWords {
public:
    /// Throws `spirv_cross::CompilerError` for a bool, and for too many words.
    ValueWords(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& type);

    [[nodiscard]] std::uint32_t size() const;

    /// The GLSL type with the same words for which there are built-in operators, or "".
    [[nodiscard]] const char* builtin_type() const;

    /// Defines the functions `<prefix>pack` and `<prefix>unpack`, as in operators/element.glsl.
    [[nodiscard]] std::string packing(const std::string& type, const std::string& prefix) const;

private:
    struct Scalar {
        std::string path;
        spirv_cross::SPIRType::BaseType type;
    };

    void collect(const spirv_cross::Compiler& module, const spirv_cross::SPIRType& type,
                 const std::string& path);

    std::vector<Scalar> scalars_;
};

}  // namespace upsweep::compiler
