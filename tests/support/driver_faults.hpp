#pragma once

#include <string>
#include <vector>

#include "upsweep/internal/driver_faults.hpp"

namespace upsweep::test {

using FaultNames = std::vector<std::string>;

inline const internal::DeviceProfile& profile_of(const Device& device) {
    return internal::Access::backend(device).profile();
}

/// The rows of the table of driver faults that apply.
inline FaultNames faults_of(const Device& device) {
    FaultNames names;
    for (const internal::KnownFault& known : internal::known_faults()) {
        if (known.affects(profile_of(device))) {
            names.emplace_back(known.name);
        }
    }
    return names;
}

}  // namespace upsweep::test
