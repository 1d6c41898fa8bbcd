#pragma once

#include <cstdint>
#include <string>

#include "upsweep/shader.hpp"

/// A host's kernels and operators as C++.
namespace upsweep::compiler {

std::string stamp_digits(std::uint64_t stamp);

/// Declares `const upsweep::<type>& <function>()`.
std::string accessor_header(const std::string& type, const std::string& function);

/// What C calls an operator's function, and its header.
std::string c_function(const std::string& function);

std::string c_accessor_header(const std::string& function);

std::string kernel_source(const std::string& function, const Shader& shader);

std::string operator_source(const std::string& function, const CustomOperator& custom);

}  // namespace upsweep::compiler
