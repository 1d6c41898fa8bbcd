#include "verify/families.hpp"

#include "upsweep/internal/driver_faults.hpp"

namespace upsweep::verify {
namespace {

struct Traits {
    const char* name = "";
    internal::DeviceClass device_class = {};
    internal::DriverIdentity driver = {};
};

Traits traits_of(Family family) {
    using internal::DeviceClass;
    using internal::DriverKind;
    switch (family) {
        case Family::h100:
            return {"H100", DeviceClass::nvidia, {DriverKind::nvidia}};
        case Family::nvidia:
            return {"GeForce", DeviceClass::nvidia, {DriverKind::nvidia}};
        case Family::tegra:
            return {"Tegra X1", DeviceClass::nvidia, {DriverKind::nvidia}};
        case Family::amd:
            return {"Radeon", DeviceClass::amd, {DriverKind::amd}};
        case Family::intel:
            return {"Intel", DeviceClass::intel, {DriverKind::anv, {25, 0}}};
        case Family::mali:
            return {"Mali-G57", DeviceClass::mali, {DriverKind::arm}};
        case Family::midgard:
            return {"Mali-T860", DeviceClass::mali, {DriverKind::arm}};
        case Family::adreno:
            return {"Adreno", DeviceClass::adreno, {DriverKind::qualcomm}};
        case Family::apple:
            return {"Apple", DeviceClass::apple, {DriverKind::moltenvk}};
        case Family::xclipse:
            return {"Xclipse", DeviceClass::xclipse, {DriverKind::samsung, {24, 0}}};
        case Family::powervr:
            return {"PowerVR", DeviceClass::powervr};
        case Family::cpu:
            return {"llvmpipe", DeviceClass::software, {DriverKind::llvmpipe, {22, 3}}};
        case Family::own:
        case Family::unknown:
            break;
    }
    return {"unknown", DeviceClass::unknown};
}

}  // namespace

void impersonate(internal::DeviceProfile& profile, Family family) {
    if (family == Family::own) {
        return;
    }
    const Traits traits = traits_of(family);
    profile.capabilities.name = traits.name;
    profile.device_class = traits.device_class;
    profile.driver = traits.driver;
    // Only NVIDIA's drivers tell.
    if (traits.device_class != internal::DeviceClass::nvidia) {
        profile.multiprocessors = 0;
    } else if (family == Family::tegra) {
        profile.multiprocessors = 2;
    } else if (family == Family::nvidia && profile.multiprocessors == 0) {
        profile.multiprocessors = 28;
    }
    internal::apply_remedies(profile);
}

}  // namespace upsweep::verify
