#pragma once

#include <cstdint>

#include "upsweep/internal/backend.hpp"

namespace upsweep::bench {

/// While it lives, each of the device's built-in shaders begins by adding `salt` to a shared word.
/// That is in the code at every stage of a driver's compiler, as a comment or a name would not be,
/// so a new salt misses all of its caches.
class SaltedShaders {
public:
    SaltedShaders(const Device& device, std::uint32_t salt);
    SaltedShaders(const SaltedShaders&) = delete;
    SaltedShaders& operator=(const SaltedShaders&) = delete;
    ~SaltedShaders();

private:
    internal::DeviceProfile& profile_;
    internal::DeviceProfile unsalted_;
};

}  // namespace upsweep::bench
