#pragma once

#include <cstdint>

#include "support/devices.hpp"

namespace upsweep::test {

/// The switches of shaders/faults.glsl.
struct Faults {
    /// One tile in this many withholds its status. 0 for none.
    std::uint32_t every = 0;
    /// It withholds just one word of what it publishes.
    bool half_written = false;
    /// The size of emulated subgroups. 0 for the device's own.
    std::uint32_t lanes = 0;
    /// Odd. Unless it is 1, threads are shuffled over the workgroup.
    std::uint32_t lane_stride = 1;
};

/// Operations that are created during its life misbehave.
class ScopedFaults {
public:
    ScopedFaults(standalone::Gpu& gpu, const Faults& faults);

    internal::DeviceProfile& profile() { return *profile_; }

private:
    ScopedProfile profile_;
};

}  // namespace upsweep::test
