// An EGL like a phone's: the default display and no other, only ES, and no context without a
// surface.

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <map>

#include "stand_in.hpp"

namespace {

using upsweep::test::erased;

EGLDisplay get_display(EGLNativeDisplayType native) {
    return native == EGL_DEFAULT_DISPLAY ? UPSWEEP_REAL(eglGetPlatformDisplay)(
                                               EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)
                                         : EGL_NO_DISPLAY;
}

const char* query_string(EGLDisplay /*display*/, EGLint /*name*/) {
    return "";
}

EGLBoolean bind_api(EGLenum api) {
    return api == EGL_OPENGL_ES_API ? UPSWEEP_REAL(eglBindAPI)(api) : EGL_FALSE;
}

EGLBoolean make_current(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context) {
    if (context != EGL_NO_CONTEXT && draw == EGL_NO_SURFACE) {
        return EGL_FALSE;
    }
    return UPSWEEP_REAL(eglMakeCurrent)(display, draw, read, context);
}

const GLubyte* get_string(GLenum name) {
    if (name == GL_RENDERER) {
        return reinterpret_cast<const GLubyte*>(upsweep::test::stand_in_name.begin());
    }
    return reinterpret_cast<PFNGLGETSTRINGPROC>(UPSWEEP_REAL(eglGetProcAddress)("glGetString"))(
        name);
}

}  // namespace

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* procname) {
    static const std::map<std::string_view, void (*)()> own = {
        {"eglGetDisplay", erased(get_display)}, {"eglQueryString", erased(query_string)},
        {"eglBindAPI", erased(bind_api)},       {"eglMakeCurrent", erased(make_current)},
        {"glGetString", erased(get_string)},    {"eglQueryDevicesEXT", nullptr},
        {"eglGetPlatformDisplayEXT", nullptr}};
    static const auto real = UPSWEEP_REAL(eglGetProcAddress);
    return own.contains(procname) ? own.at(procname) : real(procname);
}
