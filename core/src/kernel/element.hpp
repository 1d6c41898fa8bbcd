#pragma once

#include <cstdint>

#include "kernel/interface.hpp"
#include "upsweep/result.hpp"
#include "upsweep/shader.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal {

struct DeviceProfile;

/// An operator and its values, as kernels see them.
struct Element {
    /// Its part of a shader's name, and the shaders to look in. Valid only during `create`.
    const char* name = "";
    Span<Shader> shaders = {};
    std::uint32_t words = 1;
    std::uint32_t input_words = 1;
    Arithmetic arithmetic = Arithmetic::add;
    Scalar scalar = Scalar::unsigned_integer;
    bool commutative = true;

    [[nodiscard]] std::uint64_t bytes() const { return bytes_of_words(words); }
    [[nodiscard]] std::uint64_t input_bytes() const { return bytes_of_words(input_words); }
    [[nodiscard]] Parameters parameters() const;
};

Result<Element> describe_element(const DeviceProfile& profile, Type type, Op op = Op::add,
                                 const CustomOperator* custom = nullptr);

}  // namespace upsweep::internal
