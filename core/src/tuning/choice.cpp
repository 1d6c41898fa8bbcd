#include "tuning/rows.hpp"
#include "tuning/rules.hpp"
#include "tuning/unknown.hpp"

namespace upsweep::internal {
namespace {

constexpr Tuning unknown = unknown_row();
static_assert(rules::flaw_of(unknown) == nullptr);

}  // namespace

const Tuning& portable_tuning() {
    return unknown;
}

const Tuning& tuning_for(const DeviceProfile& profile) {
    if (profile.tuning != nullptr) {
        return *profile.tuning;
    }
    switch (profile.device_class) {
        case DeviceClass::nvidia:
            return nvidia_tuning(profile);
        case DeviceClass::amd:
            return amd_tuning();
        case DeviceClass::intel:
            return intel_tuning();
        case DeviceClass::mali:
            return mali_tuning(profile.capabilities);
        case DeviceClass::adreno:
            return adreno_tuning();
        case DeviceClass::apple:
            return apple_tuning();
        case DeviceClass::xclipse:
            return xclipse_tuning();
        case DeviceClass::powervr:
            return powervr_tuning();
        case DeviceClass::software:
            return cpu_tuning();
        case DeviceClass::unknown:
            break;
    }
    return unknown;
}

const char* name_of(Evidence evidence) {
    switch (evidence) {
        case Evidence::timed:
            return "timed";
        case Evidence::compiled:
            return "compiled";
        case Evidence::untried:
            break;
    }
    return "untried";
}

}  // namespace upsweep::internal
