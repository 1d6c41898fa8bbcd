#pragma once

#include "files/input.hpp"
#include "requests.hpp"

/// Tells what a file is, and refuses one that only seems to be a raw dump.
namespace upsweep::cli {

/// Values that come without a type get `default_type`, or else one that suits them.
Input open_input(const InputRequest& request, std::optional<Type> default_type = std::nullopt);

Input open_npy(const path& file);

/// A .npy file that `read_flags` takes.
Input open_flags(const path& file);

}  // namespace upsweep::cli
