#pragma once

#include <memory>
#include <string_view>

#include "upsweep/result.hpp"
#include "upsweep/shader.hpp"

/// Compiles operators at run time. `upsweep_add_operator()` does the same at build time, and then
/// the host ships no compiler.
namespace upsweep::compiler {

/// Compiles a file of an operator, of loads and stores, or of both, for all APIs and on any thread.
/// Refuses a mistake, or a broken rule, with `file_name` and the line in `source`.
Result<std::shared_ptr<const CustomOperator>> compile_operator(std::string_view source,
                                                               std::string_view file_name);

}  // namespace upsweep::compiler
