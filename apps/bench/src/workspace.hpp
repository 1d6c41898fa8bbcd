#pragma once

#include <cstdint>
#include <map>

#include "upsweep/standalone.hpp"

namespace upsweep::bench {

enum class Slot {
    input,
    output,
    /// Head flags, or a sort's payload.
    second_input,
    second_output,
    indices,
    offsets,
    scratch,
    /// A carry, a GPU count or a kept count.
    scalar,
    digest,
    ballast_source,
    ballast_destination,
};

/// Where a call gets its ranges.
class RangeSource {
public:
    virtual ~RangeSource() = default;

    /// The null range for no bytes.
    virtual Result<Range> take(Slot slot, std::uint64_t bytes) = 0;
};

/// Buffers that rows use in turn.
class Workspace final : public RangeSource {
public:
    explicit Workspace(standalone::Gpu& gpu) : gpu_(gpu) {}

    /// The start of the slot's buffer, which a call with another size may replace.
    Result<Range> take(Slot slot, std::uint64_t bytes) override;

private:
    standalone::Gpu& gpu_;
    std::map<Slot, standalone::Buffer> buffers_;
};

}  // namespace upsweep::bench
