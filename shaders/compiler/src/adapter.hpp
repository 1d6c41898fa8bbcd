#pragma once

#include <cstdint>

#include "probe.hpp"
#include "source.hpp"

namespace upsweep::compiler {

/// A part of a user's file, as the kernels expect it of "custom.glsl".
struct Adapted {
    SourceFile file;
    /// Of a `Value`.
    std::uint32_t words = 0;
    /// As `ValueWords` gives it.
    const char* builtin_type = "";
    /// Some could not be unrolled, so all are left as they were.
    bool has_loops = false;
    internal::CustomFunction load;
    internal::CustomFunction store;
    internal::CustomResources resources;
};

/// The text defines what shaders/operators/element.glsl asks of an operator and
/// shaders/interface/custom.h of loads and stores, and none of the user's names. Throws
/// `CompileError`.
Adapted adapt(const CustomFile& file, const Selection& selection);

}  // namespace upsweep::compiler
