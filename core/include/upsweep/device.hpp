#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace upsweep {

namespace internal {
class DeviceBackend;
struct Access;
}  // namespace internal

enum class Api { vulkan, gl, gles };

/// Bytes of a GPU buffer. Make one with `vulkan::range()` or `gl::range()`.
/// The default is the null range, which stands for "not given". A range with a size and no buffer
/// is refused. upsweep cannot check that a range lies inside its buffer, or see that two buffers
/// share memory.
struct Range {
    constexpr Range() = default;
    /// With a constructor, bare buffer names in an operation's arguments do not compile. They would
    /// otherwise fill the fields of its first range.
    constexpr Range(std::uint64_t handle, std::uint64_t first_byte, std::uint64_t bytes)
        : buffer(handle), offset(first_byte), size(bytes) {}

    std::uint64_t buffer = 0;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

/// What upsweep may use of a device: the driver's limits, less what the host left out or forbade.
struct Capabilities {
    Api api = Api::vulkan;
    std::string name;
    /// Invocations in a one-dimensional workgroup.
    std::uint32_t max_invocations = 0;
    std::uint32_t max_shared_bytes = 0;
    /// Storage buffers in one kernel.
    std::uint32_t max_storage_buffers = 0;
    /// Workgroups in each dimension of a dispatch.
    std::uint32_t max_workgroups = 0;
    std::uint64_t max_binding_bytes = 0;
    /// `Encoder::dispatch` needs offsets that are multiples of this. Operations do not.
    std::uint32_t offset_alignment = 0;
    /// 0 unless subgroups are sure to be full and offer ballots and shuffles.
    std::uint32_t subgroup_size = 0;
    bool f64 = false;
    bool single_pass = false;
    bool indirect_dispatch = false;
    /// The driver can crash on a dispatch after a render pass, so the host must record into command
    /// buffers that have had none.
    bool needs_own_command_buffer = false;
};

/// A host's device or context, from `vulkan::attach()` or `gl::attach()`.
/// It must outlive the operations, kernels and encoders made from it. Moving it keeps them valid,
/// even from a backend's class into this one. Hold it by value: the destructor is not virtual.
class Device {
public:
    Device(Device&& other) noexcept;
    Device& operator=(Device&& other) noexcept;
    ~Device();

    [[nodiscard]] const Capabilities& capabilities() const;

protected:
    explicit Device(std::unique_ptr<internal::DeviceBackend> backend);

private:
    friend struct internal::Access;
    std::unique_ptr<internal::DeviceBackend> backend_;
};

}  // namespace upsweep
