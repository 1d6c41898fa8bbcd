#include "host_context.h"

#include <stddef.h>

#include <EGL/eglext.h>

static bool create_on_display(struct host_context* host, bool es) {
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION,
                              es ? 1 : 3, EGL_NONE};
    EGLConfig config = NULL;
    EGLint configs = 0;
    if (!eglInitialize(host->display, NULL, NULL) ||
        !eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(host->display, wanted, &config, 1, &configs) || configs == 0) {
        return false;
    }
    host->context = eglCreateContext(host->display, config, EGL_NO_CONTEXT, version);
    return host->context != EGL_NO_CONTEXT && host_context_make_current(host);
}

bool host_context_create(struct host_context* host, bool es) {
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    enum { max_devices = 16 };
    EGLDeviceEXT devices[max_devices];
    EGLint count = 0;
    if (query_devices == NULL || !query_devices(max_devices, devices, &count)) {
        return false;
    }
    for (EGLint index = 0; index < count; ++index) {
        host->display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[index], NULL);
        if (create_on_display(host, es)) {
            return true;
        }
    }
    return false;
}

bool host_context_make_current(const struct host_context* host) {
    return eglMakeCurrent(host->display, EGL_NO_SURFACE, EGL_NO_SURFACE, host->context);
}

void host_context_destroy(const struct host_context* host) {
    if (eglGetCurrentContext() == host->context) {
        eglMakeCurrent(host->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    }
    eglDestroyContext(host->display, host->context);
}

bool host_load_gl(bool es) {
    return (es ? gladLoadGLES2(eglGetProcAddress) : gladLoadGL(eglGetProcAddress)) != 0;
}
