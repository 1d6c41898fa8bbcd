#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "upsweep/upsweep.hpp"

/// A device of upsweep's own, for tools and tests. It needs no display. Its volk and glad are
/// private, so they do not clash with the host's.
namespace upsweep::standalone {

namespace detail {
class Driver;
class Allocation;
}  // namespace detail

struct DeviceInfo {
    std::string name;
    /// The driver's name and version.
    std::string driver;
    /// The version of the API, such as "4.6".
    std::string version;
};

struct Options {
    /// An index into `list_devices()`, which puts GPUs before CPU drivers.
    std::uint32_t device = 0;
    bool allow_subgroups = true;
    /// Keeps to the strictest limits that any of the three specifications allows.
    bool minimum_limits = false;
    /// Turns on Vulkan's validation and synchronization checks, or GL's debug output. What they
    /// report fails the call that caused it. `open` fails if the Vulkan layer is missing.
    bool validate = false;
};

/// Memory on the device. It must not outlive its `Gpu`.
class Buffer {
public:
    Buffer(Buffer&& other) noexcept;
    Buffer& operator=(Buffer&& other) noexcept;
    ~Buffer();

    /// The whole buffer. Null if its size is 0.
    [[nodiscard]] Range range() const;

private:
    friend struct internal::Access;
    explicit Buffer(std::unique_ptr<detail::Allocation> backend);
    std::unique_ptr<detail::Allocation> backend_;
};

/// It may not call `write`, `read`, `run` or `time` of the same `Gpu`; those refuse.
using Recording = std::function<Result<void>(Encoder&)>;

/// Every call waits for its work. One thread uses a `Gpu` and all that is made from it; that thread
/// may use several in turn.
class Gpu {
public:
    Gpu(Gpu&& other) noexcept;
    Gpu& operator=(Gpu&& other) noexcept;
    ~Gpu();

    [[nodiscard]] const Device& device() const;
    [[nodiscard]] const DeviceInfo& info() const;

    /// Its contents are undefined. Refuses a size that the device cannot allocate.
    Result<Buffer> create_buffer(std::uint64_t bytes);
    /// Copy `range.size` bytes. Both refuse a range that is not inside a buffer of this `Gpu`.
    Result<void> write(const Range& range, const void* source);
    Result<void> read(const Range& range, void* destination);

    /// Records and runs. Passes on the recording's error.
    Result<void> run(const Recording& recording);

    /// Runs the recording `repeats` times in one submission, with a barrier after each, and gives
    /// each run's microseconds from GPU timestamps. Refuses a device without timestamps, and
    /// `repeats` outside 1 to 65,536.
    Result<std::vector<double>> time(const Recording& recording, std::uint32_t repeats);

    /// The running sums of 32-bit or 64-bit integers, floats or doubles. Compiles at every call.
    template <typename T>
    Result<std::vector<T>> inclusive_scan(const std::vector<T>& values);

private:
    friend struct internal::Access;
    explicit Gpu(std::unique_ptr<detail::Driver> backend);
    std::unique_ptr<detail::Driver> backend_;
};

/// Both fail with `ErrorCode::unavailable`, and say how to get a driver, if there is no device.
/// Where `XDG_RUNTIME_DIR` is not set, opening Vulkan sets `NODEVICE_SELECT=1` in the environment,
/// because Mesa's device selection layer would print errors. Keep one `Gpu` open: NVIDIA's Vulkan
/// driver stops loading after a process has closed its last instance some thirty times.
Result<std::vector<DeviceInfo>> list_devices(Api api);
Result<Gpu> open(Api api, const Options& options = {});

}  // namespace upsweep::standalone
