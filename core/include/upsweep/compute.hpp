#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "upsweep/device.hpp"
#include "upsweep/result.hpp"
#include "upsweep/shader.hpp"
#include "upsweep/span.hpp"

namespace upsweep {

namespace internal {
class KernelBackend;
class EncoderBackend;
}  // namespace internal

inline constexpr std::uint32_t max_bindings = 8;
inline constexpr std::uint32_t max_constant_bytes = 128;

struct KernelOptions {
    /// Item i is the value of the `uint` specialization constant with id i.
    Span<std::uint32_t> specialization = {};
    /// The shader uses subgroup operations, and gets full subgroups of `subgroup_size` lanes.
    /// Its workgroup's width is a multiple of that.
    bool subgroups = false;
};

/// A shader compiled for one device. Keep it until the work that uses it is done.
class Kernel {
public:
    /// Refuses a shader that needs more storage buffers or invocations than the device has, f64 or
    /// subgroup operations that it lacks, and a shader that the driver rejects. Its shared memory
    /// must fit `max_shared_bytes`. `shader` is not needed afterwards.
    static Result<Kernel> create(const Device& device, const Shader& shader,
                                 const KernelOptions& options = {});

    Kernel(Kernel&& other) noexcept;
    Kernel& operator=(Kernel&& other) noexcept;
    ~Kernel();

private:
    friend struct internal::Access;
    explicit Kernel(std::unique_ptr<internal::KernelBackend> backend);
    std::unique_ptr<internal::KernelBackend> backend_;
};

struct Dispatch {
    /// Item i goes to binding i. Every binding of the shader needs a range that is not empty, at an
    /// offset that is a multiple of `Capabilities::offset_alignment`.
    std::array<Range, max_bindings> buffers = {};
    std::array<std::uint32_t, 3> workgroups = {1, 1, 1};
    /// The shader's whole push constant block.
    const void* constants = nullptr;
    std::size_t constant_bytes = 0;
    /// If given, three u32 that replace `workgroups`. Needs `Capabilities::indirect_dispatch`, and
    /// on Vulkan a buffer with indirect usage. The dispatch brings its own barrier from compute
    /// writes to this read.
    Range indirect = {};
};

/// Where work is recorded: a `vulkan::Encoder` or a `gl::Encoder`. One thread uses it at a time.
/// Pass it by reference, and own it as the backend's class: the destructor is not virtual.
class Encoder {
public:
    Encoder(Encoder&& other) noexcept;
    Encoder& operator=(Encoder&& other) noexcept;
    ~Encoder();

    /// Refuses a kernel of another device, a missing, misaligned or oversized range, constants of
    /// the wrong size, and too many workgroups. What may alias is up to the shader.
    Result<void> dispatch(const Kernel& kernel, const Dispatch& dispatch);

    /// Makes earlier compute work finish, and its writes visible to later compute work and to
    /// indirect dispatches. Refuses a Vulkan encoder that has no command buffer.
    Result<void> barrier();

protected:
    explicit Encoder(std::unique_ptr<internal::EncoderBackend> backend);

private:
    friend struct internal::Access;
    std::unique_ptr<internal::EncoderBackend> backend_;
};

}  // namespace upsweep
