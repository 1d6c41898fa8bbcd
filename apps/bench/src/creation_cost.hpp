#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/rows.hpp"

namespace upsweep::bench {

/// A row that times `create`.
struct Creation {
    /// A limit on sizes takes it for one of the smallest rows.
    static constexpr std::uint64_t words = 1 << 10;

    std::string operation;
    verify::AnyOptions options;

    [[nodiscard]] std::string name() const { return "create-" + operation; }
    [[nodiscard]] bool suits(const Capabilities& capabilities) const;
};

std::vector<Creation> all_creations();

/// The median time to create the operation from shaders that no cache has seen, on a driver that
/// has started its compiler.
Result<double> cold_milliseconds(const Device& device, const Creation& creation,
                                 std::uint32_t repeats);

}  // namespace upsweep::bench
