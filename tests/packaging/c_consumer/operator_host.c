/* Scans on OpenGL ES with an operator from the build, and with one that it compiles. */

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <upsweep/compiler.h>

#include "upsweep_custom_last_odd.h"

#define GL(Type, name) ((Type)eglGetProcAddress(#name))

enum { count = 5 };
static const uint32_t input[count] = {2, 3, 4, 8, 1};

static const char* const bitwise_or =
    "struct Value { uint bits; };\n"
    "Value identity() { return Value(0u); }\n"
    "Value combine(Value a, Value b) { return Value(a.bits | b.bits); }\n";

static void expect(int holds, const char* what) {
    if (!holds) {
        fprintf(stderr, "operator_host: wrong: %s (%s)\n", what, upsweep_last_error());
        exit(EXIT_FAILURE);
    }
}

static void make_context(void) {
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 1, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    expect(eglInitialize(display, NULL, NULL) == EGL_TRUE, "the display");
    EGLContext context = eglCreateContext(display, NULL, NULL, version);
    expect(context != NULL && eglMakeCurrent(display, NULL, NULL, context), "the context");
}

static upsweep_function load_and_count(void* user, const char* name) {
    ++*(unsigned*)user;
    return eglGetProcAddress(name);
}

static upsweep_scan* create_scan(const upsweep_device* device, const upsweep_operator* custom) {
    const upsweep_scan_options options = {.struct_size = sizeof options, .custom = custom};
    upsweep_scan* scan = NULL;
    expect(upsweep_operator_words(custom) == 1, "the operator's words");
    expect(upsweep_operator_input_words(custom) == 1, "the operator's input words");
    expect(upsweep_scan_create(device, &options, &scan) == UPSWEEP_OK, "creating the scan");
    return scan;
}

static upsweep_range create_buffer(const void* data, uint64_t bytes) {
    GLuint buffer = 0;
    GL(PFNGLGENBUFFERSPROC, glGenBuffers)(1, &buffer);
    GL(PFNGLBINDBUFFERPROC, glBindBuffer)(GL_COPY_READ_BUFFER, buffer);
    GL(PFNGLBUFFERDATAPROC, glBufferData)
    (GL_COPY_READ_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_READ);
    return (upsweep_range){buffer, 0, bytes};
}

static void run_and_destroy(upsweep_scan* scan, upsweep_encoder* encoder, const uint32_t* wanted) {
    upsweep_scan_arguments arguments = {.struct_size = sizeof arguments, .count = count};
    arguments.input = create_buffer(input, sizeof input);
    arguments.scratch = create_buffer(NULL, upsweep_scan_scratch_size(scan, count));
    arguments.output = create_buffer(NULL, sizeof input);
    expect(upsweep_scan_record(scan, encoder, &arguments) == UPSWEEP_OK, "recording");
    GL(PFNGLMEMORYBARRIERPROC, glMemoryBarrier)(GL_BUFFER_UPDATE_BARRIER_BIT);
    const void* output = GL(PFNGLMAPBUFFERRANGEPROC, glMapBufferRange)(
        GL_COPY_READ_BUFFER, 0, sizeof input, GL_MAP_READ_BIT);
    expect(output != NULL && memcmp(output, wanted, sizeof input) == 0, "the output");
    upsweep_scan_destroy(scan);
}

static void expect_refusal(const char* source, upsweep_status status, const char* start) {
    upsweep_operator* compiled = NULL;
    expect(upsweep_operator_compile(source, "or.glsl", &compiled) == status && compiled == NULL &&
               strncmp(upsweep_last_error(), start, strlen(start)) == 0,
           start);
}

int main(void) {
    expect(upsweep_version() == UPSWEEP_VERSION_NUMBER, "the version");
    make_context();

    unsigned loads = 0;
    const upsweep_gl_attach_info info = {
        .struct_size = sizeof info, .get_proc_address_with_user = load_and_count, .user = &loads};
    upsweep_device* device = NULL;
    upsweep_encoder* encoder = NULL;
    expect(upsweep_gl_attach(&info, &device) == UPSWEEP_OK && loads != 0, "attaching");
    expect(upsweep_encoder_create(device, &encoder) == UPSWEEP_OK, "the encoder");

    upsweep_capabilities capabilities = {.struct_size = sizeof capabilities};
    expect(upsweep_device_capabilities(device, &capabilities) == UPSWEEP_OK &&
               capabilities.api == UPSWEEP_API_GLES && capabilities.max_invocations >= 128,
           "the capabilities");

    run_and_destroy(create_scan(device, upsweep_custom_last_odd()), encoder,
                    (const uint32_t[]){0, 3, 3, 3, 1});

    upsweep_operator* compiled = NULL;
    const upsweep_status status = upsweep_operator_compile(bitwise_or, "or.glsl", &compiled);
    expect(status == UPSWEEP_OK, "compiling");
    upsweep_scan* scan = create_scan(device, compiled);
    upsweep_operator_destroy(compiled);
    run_and_destroy(scan, encoder, (const uint32_t[]){2, 3, 7, 15, 15});

    expect_refusal("\nmistake", UPSWEEP_ERROR_FAILED, "or.glsl:");
    expect_refusal(NULL, UPSWEEP_ERROR_INVALID_ARGUMENT, "source: ");

    printf("operator_host: right on %s\n", upsweep_device_name(device));
    upsweep_encoder_destroy(encoder);
    upsweep_device_destroy(device);
    return EXIT_SUCCESS;
}
