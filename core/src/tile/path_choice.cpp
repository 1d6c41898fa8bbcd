#include "tile/path_choice.hpp"

#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/errors.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::internal {

Result<void> check_algorithm(const DeviceProfile& profile, Algorithm algorithm, Work work) {
    if (algorithm < Algorithm::automatic || algorithm > Algorithm::one_workgroup) {
        return invalid("algorithm", "is not an Algorithm");
    }
    if (algorithm == Algorithm::single_pass && !profile.capabilities.single_pass) {
        return unsupported("algorithm", "the host forbade the single pass");
    }
    if (algorithm == Algorithm::single_pass && work == Work::scan_in_place &&
        has_fault(profile, DriverFault::no_device_fence)) {
        return unsupported("algorithm", "a single pass in place needs a fence between workgroups, ",
                           "which this driver lacks");
    }
    return {};
}

PathChoice choose_path(const DeviceProfile& profile, Algorithm algorithm, Work work) {
    constexpr const char* asked_for = "the algorithm was asked for";
    if (algorithm == Algorithm::one_workgroup) {
        return {Path::one_workgroup, asked_for};
    }
    if (algorithm == Algorithm::multi_pass) {
        return {Path::multi_pass, asked_for};
    }
    if (work == Work::scan_in_place && has_fault(profile, DriverFault::no_device_fence)) {
        return {Path::multi_pass, "the driver has no fence between workgroups"};
    }
    if (algorithm == Algorithm::single_pass) {
        return {Path::single_pass, asked_for};
    }
    if (!profile.capabilities.single_pass) {
        return {Path::multi_pass, "the host forbade the single pass"};
    }
    const Tuning& tuning = tuning_for(profile);
    if (tuning.single_pass_use == SinglePassUse::where_measured &&
        (work != Work::scan || profile.capabilities.api != Api::vulkan)) {
        return {
            Path::multi_pass,
            "the single pass is known to be faster here only for scans out of place, on Vulkan"};
    }
    return {tuning.single_pass_use == SinglePassUse::never ? Path::multi_pass : Path::single_pass,
            tuning.reason, tuning.single_pass_use == SinglePassUse::always};
}

const char* name_of(Path path) {
    switch (path) {
        case Path::one_tile:
            return "one tile";
        case Path::stateless:
            return "stateless";
        case Path::single_pass:
            return "single pass";
        case Path::multi_pass:
            return "multi-pass";
        case Path::one_workgroup:
            return "one workgroup";
    }
    return "";
}

}  // namespace upsweep::internal
