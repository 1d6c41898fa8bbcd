#pragma once

#include <string>

#include "array.hpp"
#include "requests.hpp"

namespace upsweep::cli {

enum class Source { npy, raw, values };

struct Input : Array {
    Source source = Source::npy;
    /// For messages: the file, or "--values".
    std::string name;
};

/// `default_type` is for values that come without a type.
Input load_input(const InputRequest& request, ItemType default_type = u32_item);

Input load_npy(const path& file);

/// A .npy file of booleans, integers or floats, as u32 items that are 0 or 1.
Input load_flags(const path& file);

std::string load_text(const path& file);

}  // namespace upsweep::cli
