#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <array>

#include <upsweep/gl.hpp>

#include "last_odd.hpp"
#include "workload.hpp"

namespace {

bool make_context() {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE) {
        return false;
    }
    const std::array<EGLint, 5> version = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                           1, EGL_NONE};
    EGLContext context = eglCreateContext(display, nullptr, nullptr, version.data());
    return context != nullptr && eglMakeCurrent(display, nullptr, nullptr, context) == EGL_TRUE;
}

template <typename Function>
Function gl(const char* name) {
    return reinterpret_cast<Function>(eglGetProcAddress(name));
}

}  // namespace

int main() {
    if (!make_context()) {
        std::fputs("no OpenGL ES 3.1 context\n", stderr);
        return EXIT_FAILURE;
    }
    constexpr GLenum target = GL_SHADER_STORAGE_BUFFER;
    constexpr GLsizeiptr bytes = Workload::buffer_bytes;
    GLuint buffer = 0;
    gl<PFNGLGENBUFFERSPROC>("glGenBuffers")(1, &buffer);
    gl<PFNGLBINDBUFFERPROC>("glBindBuffer")(target, buffer);
    gl<PFNGLBUFFERDATAPROC>("glBufferData")(target, bytes, nullptr, GL_DYNAMIC_READ);

    const auto device = must(upsweep::gl::attach({eglGetProcAddress}));
    const Workload workload(*device, last_odd());
    upsweep::gl::Encoder encoder(*device);
    (void)must(workload.record(encoder, upsweep::gl::range(buffer, 0, bytes)));

    gl<PFNGLMEMORYBARRIERPROC>("glMemoryBarrier")(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void* words =
        gl<PFNGLMAPBUFFERRANGEPROC>("glMapBufferRange")(target, 0, bytes, GL_MAP_READ_BIT);
    return Workload::check("gl_host", static_cast<const std::uint32_t*>(words));
}
