#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "custom_file.hpp"
#include "upsweep/shader.hpp"

namespace upsweep::compiler {

/// What one operation's kernels take of a user's file.
struct Selection {
    bool with_operator = false;
    std::optional<Role> load = std::nullopt;
    std::optional<Role> store = std::nullopt;
};

/// That part of the file, compiled alone and held against the rules.
struct Probe {
    /// Throws `CompileError`.
    Probe(const CustomFile& file, const Selection& selection);

    /// Without names and line numbers.
    std::vector<std::uint32_t> spirv;
    /// The ids of the functions that call the file's: "identity", "combine", "lift", "load" for all
    /// three that replace an input, and "store". One more, "value", has the values' type as its
    /// result.
    std::map<std::string, std::uint32_t> functions;
    internal::CustomFunction load;
    internal::CustomFunction store;
    internal::CustomResources resources;
};

}  // namespace upsweep::compiler
