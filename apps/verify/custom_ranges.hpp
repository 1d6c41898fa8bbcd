#pragma once

#include <array>
#include <cstdint>

#include "upsweep/types.hpp"
#include "verify/trial.hpp"

namespace upsweep::verify {

/// Gives regions to the buffers of custom_io.glsl, which every `custom` with loads or stores is
/// taken to be made from.
class CustomRanges {
public:
    /// Its bindings. A compaction stores its indices as `befores`.
    enum class Buffer { source = 0, befores = 1, throughs = 3 };

    /// A region's offset becomes a whole number of elements, which the constants skip.
    void add(Trial& trial, Buffer buffer, Region region) {
        const std::uint32_t bytes = region.placement.storage.bytes();
        const std::uint32_t skipped = region.offset / bytes;
        region.offset = skipped * bytes;
        (buffer == Buffer::source ? constants_.front() : constants_.back()) = skipped;
        arguments_.constants = Value(constants_);
        if (const Range range = trial.add(std::move(region)); range.size != 0) {
            arguments_.buffers.at(static_cast<std::size_t>(buffer)) = {
                range.buffer, range.offset - std::uint64_t{skipped} * bytes,
                range.size + std::uint64_t{skipped} * bytes};
        }
    }

    [[nodiscard]] const CustomArguments& arguments() const { return arguments_; }

private:
    std::array<std::uint32_t, max_custom_constant_bytes / 4> constants_ = {};
    CustomArguments arguments_;
};

}  // namespace upsweep::verify
