#pragma once

#include <cstdint>

#include "kernel_interface.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal {

/// An operator and its values, as kernels see them.
struct Element {
    /// Its part of a shader's name, and the shaders to look in. Valid only during `create`.
    const char* name = "";
    Span<Shader> shaders = {};
    std::uint32_t words = 1;
    std::uint32_t input_words = 1;
    std::uint32_t operation = 0;
    Scalar scalar = Scalar::unsigned_integer;
    bool commutative = true;

    [[nodiscard]] std::uint64_t bytes() const { return std::uint64_t{words} * word_bytes; }
    [[nodiscard]] std::uint64_t input_bytes() const {
        return std::uint64_t{input_words} * word_bytes;
    }
    [[nodiscard]] Specialization specialization() const;
};

Result<Element> describe_element(const DeviceProfile& profile, Type type, Op op = Op::add,
                                 const CustomOperator* custom = nullptr);

}  // namespace upsweep::internal
