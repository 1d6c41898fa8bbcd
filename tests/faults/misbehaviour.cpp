#include "misbehaviour.hpp"

#include "upsweep/internal/builtin_shaders.hpp"

namespace upsweep::test {

ScopedFaults::ScopedFaults(standalone::Gpu& gpu, const Faults& faults)
    : shaders_(internal::fault_shaders().begin(), internal::fault_shaders().end()), profile_(gpu) {
    // Planners take the first shader of a name.
    shaders_.insert(shaders_.end(), profile_->shaders.begin(), profile_->shaders.end());
    profile_->shaders = shaders_;
    profile_->faults = {faults.every, faults.half_written,
                        faults.lanes != 0 || faults.lane_stride != 1 ? faults.lane_stride : 0};
    if (faults.lanes != 0) {
        profile_->capabilities.subgroup_size = faults.lanes;
    }
}

}  // namespace upsweep::test
