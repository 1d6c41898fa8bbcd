#pragma once

#include "files/input.hpp"
#include "requests.hpp"

/// Tells what a file is, and refuses one that only seems to be a raw dump.
namespace upsweep::cli {

/// `default_type` is for values that come without a type.
Input open_input(const InputRequest& request, ItemType default_type = Type::u32);

Input open_npy(const path& file);

/// A .npy file that `read_flags` takes.
Input open_flags(const path& file);

}  // namespace upsweep::cli
