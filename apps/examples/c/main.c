/* Turns the sizes of some meshes into their offsets in one vertex buffer, from C. */

#include <stdio.h>
#include <string.h>

#include <upsweep/upsweep.h>

#include "host_context.h"

enum { mesh_count = 5 };
static const uint32_t sizes[mesh_count] = {3, 36, 6, 24, 960};

static upsweep_range create_buffer(const void* data, uint64_t bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)bytes, data, GL_DYNAMIC_COPY);
    return (upsweep_range){buffer, 0, bytes};
}

// [scan]
static bool compute_offsets(upsweep_range input, upsweep_range output, uint64_t count) {
    const upsweep_gl_attach_info info = {.struct_size = sizeof info,
                                         .get_proc_address = eglGetProcAddress};
    const upsweep_scan_options options = {.struct_size = sizeof options,
                                          .kind = UPSWEEP_KIND_EXCLUSIVE};
    upsweep_device* device = NULL;
    upsweep_encoder* encoder = NULL;
    upsweep_scan* scan = NULL;

    bool ok = upsweep_gl_attach(&info, &device) == UPSWEEP_OK &&
              upsweep_encoder_create(device, &encoder) == UPSWEEP_OK &&
              upsweep_scan_create(device, &options, &scan) == UPSWEEP_OK;
    if (ok) {
        const upsweep_scan_arguments arguments = {
            .struct_size = sizeof arguments,
            .input = input,
            .output = output,
            .count = count,
            .scratch = create_buffer(NULL, upsweep_scan_scratch_size(scan, count)),
        };
        ok = upsweep_scan_record(scan, encoder, &arguments) == UPSWEEP_OK;
    }
    if (!ok) {
        fprintf(stderr, "upsweep: %s\n", upsweep_last_error());
    }

    upsweep_scan_destroy(scan);
    upsweep_encoder_destroy(encoder);
    upsweep_device_destroy(device);
    return ok;
}
// [/scan]

static bool print_and_check(upsweep_range output) {
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    glBindBuffer(GL_COPY_READ_BUFFER, (GLuint)output.buffer);
    const uint32_t* offsets =
        glMapBufferRange(GL_COPY_READ_BUFFER, 0, sizeof sizes, GL_MAP_READ_BIT);
    bool right = offsets != NULL;
    uint32_t expected = 0;
    for (int mesh = 0; right && mesh < mesh_count; ++mesh) {
        printf("%u vertices at %u\n", sizes[mesh], offsets[mesh]);
        right = offsets[mesh] == expected;
        expected += sizes[mesh];
    }
    if (!right) {
        fputs("upsweep-example-c: the GPU's offsets differ from the CPU's\n", stderr);
    }
    return right;
}

int main(int argc, char** argv) {
    const bool es = argc == 2 && strcmp(argv[1], "gles") == 0;
    if (argc != 2 || (!es && strcmp(argv[1], "gl") != 0)) {
        fputs("usage: upsweep-example-c gl|gles\n", stderr);
        return 2;
    }
    struct host_context host;
    if (!host_context_create(&host, es) || !host_load_gl(es)) {
        fputs(
            "upsweep-example-c: no EGL device offers this API; Mesa's libgl1-mesa-dri package "
            "brings one\n",
            stderr);
        return 1;
    }
    const upsweep_range output = create_buffer(NULL, sizeof sizes);
    const bool ok = compute_offsets(create_buffer(sizes, sizeof sizes), output, mesh_count) &&
                    print_and_check(output);
    host_context_destroy(&host);
    return ok ? 0 : 1;
}
