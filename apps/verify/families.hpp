#pragma once

#include <array>
#include <string>

#include "upsweep/internal/backend.hpp"
#include "verify/names.hpp"

/// Any device can pass for a GPU of another family, and then runs that family's kernels: those of
/// its tuning row, with the remedies for its driver.
namespace upsweep::verify {

enum class Family {
    /// The device stays what it is.
    own,
    h100,
    nvidia,
    tegra,
    amd,
    intel,
    mali,
    midgard,
    adreno,
    apple,
    xclipse,
    powervr,
    cpu,
    unknown,
};

inline constexpr std::array other_families = {
    Family::h100,    Family::nvidia,  Family::tegra,  Family::amd,   Family::intel,
    Family::mali,    Family::midgard, Family::adreno, Family::apple, Family::xclipse,
    Family::powervr, Family::cpu,     Family::unknown};

inline const Names<Family> family_names = {
    {"own", Family::own},     {"h100", Family::h100},       {"nvidia", Family::nvidia},
    {"tegra", Family::tegra}, {"amd", Family::amd},         {"intel", Family::intel},
    {"mali", Family::mali},   {"midgard", Family::midgard}, {"adreno", Family::adreno},
    {"apple", Family::apple}, {"xclipse", Family::xclipse}, {"powervr", Family::powervr},
    {"cpu", Family::cpu},     {"unknown", Family::unknown}};

inline const std::string& name_of(Family family) {
    return name_in(family_names, family);
}

void impersonate(internal::DeviceProfile& profile, Family family);

}  // namespace upsweep::verify
