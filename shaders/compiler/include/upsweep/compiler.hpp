#pragma once

#include <memory>
#include <string_view>

#include "upsweep/result.hpp"
#include "upsweep/shader.hpp"

/// Compiles operators at run time. `upsweep_add_operator()` does the same at build time, and then
/// the host ships no compiler.
namespace upsweep::compiler {

/// Compiles an operator's GLSL for all APIs, on any thread. Refuses a mistake with `file_name` and
/// the line in `source`, a missing `Value`, `identity` or `combine`, and a `Value` that is not 1 to
/// 16 words of 32-bit scalars.
Result<std::shared_ptr<const CustomOperator>> compile_operator(std::string_view source,
                                                               std::string_view file_name);

}  // namespace upsweep::compiler
