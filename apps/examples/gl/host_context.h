#pragma once

#include <stdbool.h>

#include <glad/gl.h>

#define EGL_NO_X11
#include <EGL/egl.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A context with no window, in C so that the examples in both languages can share it. */
struct host_context {
    EGLDisplay display;
    EGLContext context;
};

/* Makes a GL 4.3 or ES 3.1 context, or a later one, current on the first device that has it. */
bool host_context_create(struct host_context* host, bool es);
bool host_context_make_current(const struct host_context* host);
void host_context_destroy(const struct host_context* host);

/* Fills glad's global function pointers from the current context. */
bool host_load_gl(bool es);

#ifdef __cplusplus
}
#endif
