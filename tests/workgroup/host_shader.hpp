#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "support/devices.hpp"

namespace upsweep::test {

/// Two words of a shader's input or result.
struct Pair {
    std::uint32_t first = 0;
    std::uint32_t second = 0;

    bool operator==(const Pair&) const = default;
};

/// One for each thread.
using Pairs = std::vector<Pair>;

enum class Subgroups { none, real, emulated };

/// The first lines of a shader.
struct Setup {
    std::array<std::uint32_t, 3> shape = {1, 1, 1};
    Subgroups subgroups = Subgroups::none;
    /// UPSWEEP_SUBGROUP_SIZE, unless 0.
    std::uint32_t subgroup_size = 0;
    /// UPSWEEP_SCOPE, unless empty.
    std::string scope = {};

    [[nodiscard]] std::uint32_t threads() const { return shape[0] * shape[1] * shape[2]; }
    [[nodiscard]] std::string lines() const;
};

/// The start of the buffer `Inputs`.
struct Settings {
    std::uint32_t rounds = 3;
    std::uint32_t emulated_lanes = 0;
    std::uint32_t emulated_stride = 1;
    std::uint32_t unused = 0;
    std::array<std::uint32_t, 4> scope_fields = {};
};

/// On Vulkan, glslang compiles the source and its includes. On GL and ES they are pasted into one
/// string, which the driver gets as it is.
Result<Kernel> compile_as_a_host(Api api, const std::string& source, bool subgroups = false);

/// A shader of the folder `shaders`, on one device. What goes wrong throws.
class HostShader {
public:
    HostShader(Api api, const Setup& setup, const std::string& file);

    /// What each call of `emit` gave, for each workgroup in turn.
    [[nodiscard]] std::vector<Pairs> run(const Settings& settings, const std::vector<Pairs>& inputs,
                                         std::size_t emitted) const;

private:
    standalone::Gpu& gpu_;
    Setup setup_;
    Kernel kernel_;
};

}  // namespace upsweep::test
