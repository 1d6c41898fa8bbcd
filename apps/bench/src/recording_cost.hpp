#pragma once

#include <cstdint>

#include "upsweep/standalone.hpp"

namespace upsweep::bench {

/// Of one warm call.
struct RecordingCost {
    double microseconds = 0;
    double allocations = 0;
};

Result<std::uint64_t> count_dispatches(const Device& device, const standalone::Recording& work);

/// Into an encoder that does nothing.
Result<RecordingCost> own_recording_cost(const Device& device, const standalone::Recording& work);

/// With the backend and the driver.
Result<RecordingCost> full_recording_cost(standalone::Gpu& gpu, const standalone::Recording& work);

}  // namespace upsweep::bench
