#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <cstring>

#include <string>
#include <vector>

#include "kernel/bindings.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/stamp.hpp"

namespace upsweep::test {

/// What a planner asked to have compiled.
struct KernelNote {
    std::string name;
    Span<std::uint32_t> spirv;
    std::vector<std::uint32_t> specialization;
    internal::Parameters parameters;
    internal::Wiring wiring;
    bool subgroups = false;
    /// Slots to which the SPIR-V that a driver gets stores, and those with a read-only view.
    std::bitset<max_bindings> stored = {};
    std::bitset<max_bindings> read_only = {};

    [[nodiscard]] bool is(std::string_view kernel) const {
        return name.substr(0, name.find('.')) == kernel;
    }
};

struct Step {
    /// An index into `FakeDevice::kernels()`.
    std::size_t kernel = 0;
    /// As the planner gave it, with null for the slots that are idle.
    Dispatch dispatch;
    /// What the backends bind.
    std::array<Range, max_bindings> bound = {};
    std::array<std::byte, max_constant_bytes> constant_bytes = {};
    std::size_t barriers_before = 0;

    /// Fields behind an initial value lie elsewhere, unless the value fills its field.
    template <typename Constants>
    [[nodiscard]] Constants constants() const {
        std::array<std::byte, sizeof(Constants)> bytes = {};
        std::memcpy(bytes.data(), constant_bytes.data(),
                    std::min(bytes.size(), constant_bytes.size()));
        return std::bit_cast<Constants>(bytes);
    }
};

struct Notes {
    std::vector<Step> steps;
    std::size_t barriers_after = 0;
    std::size_t opened = 0;
    std::size_t closed = 0;
    std::size_t reserved = 0;
    /// Those that taking the notes needed.
    std::uint64_t own_allocations = 0;
};

/// The bytes from the start of a binding's range to the end of its slot. The kernel declares it.
Range range_of(const KernelNote& kernel, const Step& step, internal::Binding binding);

inline constexpr std::array all_device_classes = {
    internal::DeviceClass::unknown, internal::DeviceClass::nvidia, internal::DeviceClass::software,
    internal::DeviceClass::amd,     internal::DeviceClass::intel,  internal::DeviceClass::mali,
    internal::DeviceClass::adreno,  internal::DeviceClass::apple,  internal::DeviceClass::xclipse,
    internal::DeviceClass::powervr};

/// The limits and the name of an H100.
internal::DeviceProfile large_profile(internal::DeviceClass device_class);
/// The specifications' minimum limits, with no optional feature but f64.
internal::DeviceProfile minimal_profile(Api api = Api::vulkan);
std::string to_string(const internal::DeviceProfile& profile);

class FakeDevice {
public:
    explicit FakeDevice(const internal::DeviceProfile& profile);

    [[nodiscard]] const Device& device() const { return device_; }
    [[nodiscard]] const std::vector<KernelNote>& kernels() const;
    /// Compiling fails once there are this many kernels.
    void limit_kernels(std::size_t most);
    /// It writes to `notes`, and fails to reserve more than `room` dispatches.
    [[nodiscard]] Encoder encoder(Notes& notes, std::size_t room = SIZE_MAX) const;

private:
    Device device_;
};

}  // namespace upsweep::test
