#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "upsweep/compute.hpp"
#include "upsweep/internal/owned_shader.hpp"

/// What a graphics API implements. Arguments reach a backend already checked.
namespace upsweep::internal {

struct Tuning;

/// A family of GPUs, whichever driver runs it.
enum class DeviceClass {
    unknown,
    nvidia,
    /// A driver that runs on the CPU.
    software,
    amd,
    intel,
    mali,
    adreno,
    apple,
    xclipse,
    powervr,
};

/// Whose compiler gets the kernels, among those that we need to tell apart.
enum class DriverKind {
    other,
    amd,
    anv,
    arm,
    llvmpipe,
    moltenvk,
    nvidia,
    qualcomm,
    samsung,
    softpipe
};

/// Major, minor and patch. Zeros if the driver does not tell.
using DriverVersion = std::array<std::uint32_t, 3>;

struct DriverIdentity {
    DriverKind kind = DriverKind::other;
    DriverVersion version = {};
    /// Known only on NVIDIA's Vulkan driver.
    bool before_volta = false;
#ifdef __ANDROID__
    bool on_android = true;
#else
    bool on_android = false;
#endif
};

/// Assigns each binding that a built-in kernel declares a slot, which is the number that the API
/// sees. Several bindings may share one.
///
/// What a dispatch writes, it reaches through one slot, and no view of that slot is
/// read-only: NVIDIA's compiler moves a read-only view's loads past the stores of others, and Metal
/// takes all of a kernel's arguments to be apart.
struct Wiring {
    struct Port {
        std::uint32_t slot = 0;
        /// The binding that owns the slot. In GL text, the others are names for its views.
        std::uint32_t owner = 0;
        /// Whether the kernel writes to the slot, through this binding or another.
        bool written = true;
        /// The kernel may use the binding's view of quads, beside that of words.
        bool quad_view = false;
        /// The unit in which the kernel is told where the binding's range starts.
        std::uint32_t unit_bytes = 4;

        bool operator==(const Port& other) const {
            return slot == other.slot && owner == other.owner && written == other.written &&
                   quad_view == other.quad_view && unit_bytes == other.unit_bytes;
        }
    };

    /// The library's bindings, and then those of the host's own functions. Empty for one that the
    /// kernel never touches.
    std::array<std::optional<Port>, max_bindings + max_custom_buffers> ports = {};

    [[nodiscard]] std::uint32_t slots() const;
    [[nodiscard]] std::bitset<max_bindings> written_slots() const;
};

struct KernelRequest {
    Shader shader;
    KernelOptions options;
    /// Without it, each binding is its own slot.
    std::optional<Wiring> wiring = std::nullopt;
};

class KernelBackend {
public:
    KernelBackend(const DeviceBackend& device, const KernelRequest& request)
        : device_(&device),
          bindings_(request.wiring ? request.wiring->slots() : request.shader.bindings),
          constant_bytes_(request.shader.constant_bytes),
          written_(request.wiring ? request.wiring->written_slots() : 0) {}
    KernelBackend(const KernelBackend&) = delete;
    KernelBackend& operator=(const KernelBackend&) = delete;
    virtual ~KernelBackend() = default;

    [[nodiscard]] const DeviceBackend& device() const { return *device_; }
    [[nodiscard]] std::uint32_t bindings() const { return bindings_; }
    [[nodiscard]] std::uint32_t constant_bytes() const { return constant_bytes_; }

    /// What to bind. A planner leaves a slot null that its dispatch never touches, but the APIs
    /// want a buffer there. It repeats one that is used in the same way, if there is any, so that
    /// validation layers see no hazard that the call does not have.
    [[nodiscard]] const Range& range_at(const Dispatch& dispatch, std::uint32_t slot) const;

private:
    const DeviceBackend* device_;
    std::uint32_t bindings_;
    std::uint32_t constant_bytes_;
    std::bitset<max_bindings> written_;
};

/// Where planners send their dispatches. None can fail or allocate.
class CommandSink {
public:
    CommandSink() = default;
    CommandSink(const CommandSink&) = delete;
    CommandSink& operator=(const CommandSink&) = delete;
    virtual ~CommandSink() = default;

    virtual void dispatch(const KernelBackend& kernel, const Dispatch& dispatch) = 0;
};

/// Dispatches and barriers come between an `open` that succeeded and its `close`.
class EncoderBackend : public CommandSink {
public:
    explicit EncoderBackend(const DeviceBackend& device) : device_(&device) {}

    /// Reserves all that this many dispatches need. On failure nothing has been recorded.
    /// `label` is a string literal.
    virtual Result<void> open(const char* label, std::size_t dispatches) = 0;
    virtual void barrier() = 0;
    virtual void close() = 0;

    [[nodiscard]] const DeviceBackend& device() const { return *device_; }

private:
    const DeviceBackend* device_;
};

/// The parameters of shaders/faults.glsl, which only the tests' modules heed.
struct InjectedFaults {
    std::uint32_t faulty_every = 0;
    bool half_written = false;
    std::uint32_t lane_stride = 0;
};

/// All that planners know of a device. Operations read it when they are created.
struct DeviceProfile {
    Capabilities capabilities;
    DeviceClass device_class = DeviceClass::unknown;
    /// 0 if the driver does not tell.
    std::uint32_t multiprocessors = 0;
    /// For tests and the benchmark: it stands in for `unpack`.
    std::function<OwnedShader(const ShaderPack& pack, std::size_t index)> substitute_shader;
    /// Replaces the table row of `device_class`.
    const Tuning* tuning = nullptr;
    InjectedFaults faults;
    DriverIdentity driver;
    /// The host has been promised that operations use no more.
    std::uint32_t promised_bindings = max_bindings;

    [[nodiscard]] std::uint32_t operation_bindings() const {
        return std::min(capabilities.max_storage_buffers, promised_bindings);
    }
};

using Kernels = std::vector<std::unique_ptr<KernelBackend>>;

class DeviceBackend {
public:
    explicit DeviceBackend(DeviceProfile profile) : profile_(std::move(profile)) {}
    DeviceBackend(const DeviceBackend&) = delete;
    DeviceBackend& operator=(const DeviceBackend&) = delete;
    virtual ~DeviceBackend() = default;

    /// One or more, which the driver may compile side by side. On Vulkan, threads may call this at
    /// once.
    [[nodiscard]] virtual Result<Kernels> create_kernels(Span<KernelRequest> requests) const = 0;

    [[nodiscard]] const DeviceProfile& profile() const { return profile_; }
    [[nodiscard]] DeviceProfile& profile() { return profile_; }

private:
    DeviceProfile profile_;
};

/// Opens the public handles to the library's own code.
struct Access {
    template <typename Handle>
    static auto& backend(const Handle& handle) {
        return *handle.backend_;
    }

    template <typename Operation>
    static const auto& planner(const Operation& operation) {
        return *operation.planner_;
    }

    template <typename Handle, typename Implementation>
    static Handle wrap(std::unique_ptr<Implementation> implementation) {
        return Handle(std::move(implementation));
    }
};

/// Lowers each limit to the strictest that Vulkan 1.0, OpenGL 4.3 or OpenGL ES 3.1 allows.
void lower_to_minimum_limits(Capabilities& capabilities);

}  // namespace upsweep::internal
