#pragma once

#include <utility>

#include "verify/families.hpp"

namespace upsweep::bench {

/// Operations that are created while this lives have the family's kernels and paths, and keep them.
class Disguise {
public:
    Disguise(const Device& device, verify::Family family)
        : profile_(internal::Access::backend(device).profile()), own_(profile_) {
        verify::impersonate(profile_, family);
        // The GL backend trusts the subgroups of no other family's driver.
        const internal::DriverKind driver = profile_.driver.kind;
        if (profile_.capabilities.api != Api::vulkan && driver != internal::DriverKind::nvidia &&
            driver != internal::DriverKind::llvmpipe) {
            profile_.capabilities.subgroup_size = 0;
        }
    }
    Disguise(const Disguise&) = delete;
    Disguise& operator=(const Disguise&) = delete;
    ~Disguise() { profile_ = std::move(own_); }

private:
    internal::DeviceProfile& profile_;
    internal::DeviceProfile own_;
};

}  // namespace upsweep::bench
