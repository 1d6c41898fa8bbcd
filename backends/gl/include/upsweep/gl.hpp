#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "upsweep/upsweep.hpp"

/// upsweep on a host's OpenGL 4.3+ or OpenGL ES 3.1+ context. That context must be current whenever
/// a device, or anything made from it, is created, records or is destroyed. `check`, `scratch_size`
/// and `max_count` make no GL call, and work on any thread. upsweep keeps its entry points in a
/// private table, and neither defines nor references a `gl*` or `glad*` symbol.
namespace upsweep::gl {

using Function = void (*)();

struct AttachInfo {
    /// Such as `eglGetProcAddress`, `glfwGetProcAddress` or `glXGetProcAddress`. It must find core
    /// functions too, so `wglGetProcAddress` needs a fallback to opengl32.dll. Wrap a loader that
    /// returns `void*` in a lambda that casts, and on 32-bit Windows any `__stdcall` one. It is not
    /// needed after `attach`.
    std::function<Function(const char* name)> get_proc_address = nullptr;
    /// Each call puts back the current program, even a deleted one; the subroutine uniforms of that
    /// program or of the bound pipeline, which switching programs resets; the storage buffer
    /// bindings; and the indirect dispatch binding. Without this it asks GL for nothing, and leaves
    /// them changed. Operations then keep to the bindings 0 to 3, which the host's own loads and
    /// stores share.
    bool restore_state = true;
    /// Subgroup kernels run only where `GL_KHR_shader_subgroup` has one fixed size: on NVIDIA's
    /// driver, and on zink over lavapipe.
    bool allow_subgroups = true;
    /// With `false`, no workgroup looks at another's progress.
    bool allow_single_pass = true;
    /// Names programs and puts each call in a debug group, if the context has `KHR_debug`.
    bool debug_labels = false;
};

class Device : public upsweep::Device {
public:
    /// For a context that is lost or already destroyed: no GL call is made from now on. Creating
    /// and recording fail with `ErrorCode::device_lost`, and destruction frees only CPU memory.
    void abandon();

private:
    friend struct internal::Access;
    explicit Device(std::unique_ptr<internal::DeviceBackend> backend);
};

/// Attaches to the current context, and compiles nothing. Refuses an older context, none at all,
/// a loader that lacks a function, and Mesa's softpipe, which miscompiles the kernels.
Result<Device> attach(const AttachInfo& info);

/// Issues each command to the context at once. With `restore_state` it refuses a call while
/// transform feedback runs, or while the current program's last link has failed: GL could not
/// switch programs, or not switch back. It cannot refuse conditional rendering, which applies to
/// dispatches too: GL has no query for that.
class Encoder : public upsweep::Encoder {
public:
    /// Makes no GL call, and holds no GL object.
    explicit Encoder(const Device& device);
};

/// Bytes of the buffer object with this name. Any will do, even an immutable one with no flags.
constexpr Range range(std::uint32_t buffer, std::uint64_t offset, std::uint64_t size) {
    return {buffer, offset, size};
}

}  // namespace upsweep::gl
