/* Calls each function of the C API of upsweep 0.1.0. Never edit this file. */

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <upsweep/upsweep.h>

#include "test_host.h"

static void require(int holds, int line) {
    if (!holds) {
        fprintf(stderr, "line %d failed; the last error was: %s\n", line, upsweep_last_error());
        exit(1);
    }
}

#define REQUIRE(condition) require((condition), __LINE__)
#define OK(call) REQUIRE((call) == UPSWEEP_OK)

enum { count = 4 };

static int holds(upsweep_range range, const uint32_t* expected) {
    uint32_t words[count];
    test_host_download(range, words);
    return memcmp(words, expected, range.size) == 0;
}

static upsweep_range words(uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t data[count] = {a, b, c, d};
    return test_host_upload(data, sizeof data);
}

static upsweep_device* attach_vulkan(void) {
    const struct test_vulkan host = test_host_vulkan();
    const upsweep_vulkan_attach_info info = {
        .struct_size = sizeof info,
        .flags = UPSWEEP_ATTACH_NO_SUBGROUPS,
        .api_version = VK_API_VERSION_1_0,
        .features = 0,
        .get_instance_proc_addr = (upsweep_function)host.get_instance_proc_addr,
        .instance = host.instance,
        .physical_device = host.physical_device,
        .device = host.device,
        .allocation_callbacks = NULL,
        .pipeline_cache = 0,
    };
    uint32_t features = UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL;
    OK(upsweep_vulkan_recommended_features(&info, &features));
    REQUIRE((features & UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL) == 0);
    upsweep_device* device = NULL;
    OK(upsweep_vulkan_attach(&info, &device));
    return device;
}

static upsweep_device* attach_gl(void) {
    const upsweep_gl_attach_info info = {
        .struct_size = sizeof info,
        .flags = UPSWEEP_ATTACH_NO_STATE_RESTORE | UPSWEEP_ATTACH_DEBUG_LABELS,
        .get_proc_address = test_host_gl_loader,
    };
    upsweep_device* device = NULL;
    OK(upsweep_gl_attach(&info, &device));
    return device;
}

/* Each operation takes the one before's output. */
struct Chain {
    upsweep_encoder* encoder;
    upsweep_sort* sort;
    upsweep_sort_arguments sort_arguments;
    upsweep_compact* compact;
    upsweep_compact_arguments compact_arguments;
    upsweep_scan* scan;
    upsweep_scan_arguments scan_arguments;
    upsweep_reduce* reduce;
    upsweep_reduce_arguments reduce_arguments;
};

static void prepare_sort(const upsweep_device* device, struct Chain* chain) {
    const upsweep_sort_options options = {.struct_size = sizeof options,
                                          .type = UPSWEEP_TYPE_U32,
                                          .payload_words = 1,
                                          .descending = 1};
    OK(upsweep_sort_create(device, &options, &chain->sort));
    REQUIRE(upsweep_sort_max_count(chain->sort) >= count);
    chain->sort_arguments = (upsweep_sort_arguments){
        .struct_size = sizeof(upsweep_sort_arguments),
        .input = words(0x12, 0x07, 0x31, 0x04),
        .output = words(0, 0, 0, 0),
        .count = count,
        .scratch = test_host_upload(NULL, upsweep_sort_scratch_size(chain->sort, count)),
        .payload_input = words(10, 20, 30, 40),
        .payload_output = words(0, 0, 0, 0),
        .low_bit = 0,
        .high_bit = 4,
    };
    OK(upsweep_sort_check(chain->sort, &chain->sort_arguments));
}

static void prepare_compact(const upsweep_device* device, struct Chain* chain) {
    static const uint32_t limit = 35;
    const upsweep_compact_options options = {.struct_size = sizeof options,
                                             .keep = UPSWEEP_KEEP_LESS,
                                             .algorithm = UPSWEEP_ALGORITHM_MULTI_PASS};
    OK(upsweep_compact_create(device, &options, &chain->compact));
    REQUIRE(upsweep_compact_max_count(chain->compact) >= count);
    chain->compact_arguments = (upsweep_compact_arguments){
        .struct_size = sizeof(upsweep_compact_arguments),
        .input = chain->sort_arguments.payload_output,
        .output = words(9, 9, 9, 9),
        .count = count,
        .scratch = test_host_upload(NULL, upsweep_compact_scratch_size(chain->compact, count)),
        .kept_count = test_host_upload(NULL, 4),
        .operand = {.data = &limit, .bytes = sizeof limit},
    };
    OK(upsweep_compact_check(chain->compact, &chain->compact_arguments));
}

static void prepare_scan(const upsweep_device* device, struct Chain* chain) {
    static const uint32_t start = 100;
    const upsweep_scan_options options = {.struct_size = sizeof options,
                                          .kind = UPSWEEP_KIND_EXCLUSIVE,
                                          .op = UPSWEEP_OP_ADD,
                                          .layout = UPSWEEP_LAYOUT_FLAT,
                                          .gpu_count = 1};
    OK(upsweep_scan_create(device, &options, &chain->scan));
    REQUIRE(upsweep_scan_max_count(chain->scan) >= count);
    chain->scan_arguments = (upsweep_scan_arguments){
        .struct_size = sizeof(upsweep_scan_arguments),
        .input = chain->compact_arguments.output,
        .output = words(8, 8, 8, 8),
        .count = count,
        .scratch = test_host_upload(NULL, upsweep_scan_scratch_size(chain->scan, count)),
        .initial = {.value = {&start, sizeof start}},
        .total = test_host_upload(NULL, 4),
        .gpu_count = chain->compact_arguments.kept_count,
    };
    OK(upsweep_scan_check(chain->scan, &chain->scan_arguments));
}

static void prepare_reduce(const upsweep_device* device, struct Chain* chain) {
    const upsweep_reduce_options options = {.struct_size = sizeof options,
                                            .custom = test_host_xor_operator()};
    OK(upsweep_reduce_create(device, &options, &chain->reduce));
    REQUIRE(upsweep_reduce_max_count(chain->reduce) >= count);
    chain->reduce_arguments = (upsweep_reduce_arguments){
        .struct_size = sizeof(upsweep_reduce_arguments),
        .input = chain->scan_arguments.output,
        .output = test_host_upload(NULL, 4),
        .count = count,
        .scratch = test_host_upload(NULL, upsweep_reduce_scratch_size(chain->reduce, count)),
        .initial = {.range = chain->scan_arguments.total},
    };
    OK(upsweep_reduce_check(chain->reduce, &chain->reduce_arguments));
}

static void record(VkCommandBuffer commands, void* user) {
    const struct Chain* chain = user;
    if (commands != NULL) {
        OK(upsweep_vulkan_begin(chain->encoder, commands, 1));
    }
    OK(upsweep_sort_record(chain->sort, chain->encoder, &chain->sort_arguments));
    OK(upsweep_encoder_barrier(chain->encoder));
    OK(upsweep_compact_record(chain->compact, chain->encoder, &chain->compact_arguments));
    OK(upsweep_encoder_barrier(chain->encoder));
    OK(upsweep_scan_record(chain->scan, chain->encoder, &chain->scan_arguments));
    OK(upsweep_encoder_barrier(chain->encoder));
    OK(upsweep_reduce_record(chain->reduce, chain->encoder, &chain->reduce_arguments));
}

/* Bindings in other languages hold these numbers, so fields and constants can only be appended. */
static void require_binary_layout(void) {
    REQUIRE(UPSWEEP_ERROR_FAILED == 7 && UPSWEEP_TYPE_VEC4 == 8 && UPSWEEP_OP_AFFINE2D == 4);
    REQUIRE(UPSWEEP_ALGORITHM_MULTI_PASS == 2 && UPSWEEP_KIND_EXCLUSIVE == 1);
    REQUIRE(UPSWEEP_LAYOUT_TENSOR_AXIS == 3 && UPSWEEP_KEEP_GREATER_EQUAL == 4);
    const size_t pointer = sizeof(void*);
    REQUIRE(offsetof(upsweep_gl_attach_info, get_proc_address) == 8);
    REQUIRE(offsetof(upsweep_vulkan_attach_info, allocation_callbacks) == 16 + 4 * pointer);
    REQUIRE(offsetof(upsweep_scan_options, custom) == 40);
    REQUIRE(offsetof(upsweep_reduce_options, custom) == 16);
    REQUIRE(offsetof(upsweep_compact_options, algorithm) == 20);
    REQUIRE(offsetof(upsweep_sort_options, algorithm) == 20);
    const size_t input = offsetof(upsweep_sort_arguments, input);
    REQUIRE(input <= 8);
    REQUIRE(offsetof(upsweep_scan_arguments, heads) == 160 + 6 * pointer);
    REQUIRE(offsetof(upsweep_reduce_arguments, gpu_count) == input + 104 + 2 * pointer);
    REQUIRE(offsetof(upsweep_compact_arguments, gpu_count) == input + 128 + 2 * pointer);
    REQUIRE(offsetof(upsweep_sort_arguments, gpu_count) == input + 136);
}

int main(int argc, char** argv) {
    REQUIRE(argc == 2);
    require_binary_layout();
    test_host_open(argv[1]);
    const int vulkan = strcmp(argv[1], "vulkan") == 0;
    upsweep_device* device = vulkan ? attach_vulkan() : attach_gl();
    struct Chain chain;
    OK(upsweep_encoder_create(device, &chain.encoder));
    prepare_sort(device, &chain);
    prepare_compact(device, &chain);
    prepare_scan(device, &chain);
    prepare_reduce(device, &chain);

    test_host_run(record, &chain);
    REQUIRE(holds(chain.sort_arguments.output, (uint32_t[]){0x07, 0x04, 0x12, 0x31}));
    REQUIRE(holds(chain.compact_arguments.output, (uint32_t[]){20, 10, 30, 9}));
    REQUIRE(holds(chain.scan_arguments.output, (uint32_t[]){100, 120, 130, 8}));
    REQUIRE(holds(chain.reduce_arguments.output, (uint32_t[]){160 ^ 100 ^ 120 ^ 130 ^ 8}));

    chain.scan_arguments.output.size = 4;
    REQUIRE(upsweep_scan_check(chain.scan, &chain.scan_arguments) ==
            UPSWEEP_ERROR_INVALID_ARGUMENT);
    REQUIRE(strstr(upsweep_last_error(), "output") != NULL);

    upsweep_reduce_destroy(chain.reduce);
    upsweep_scan_destroy(chain.scan);
    upsweep_compact_destroy(chain.compact);
    upsweep_sort_destroy(chain.sort);
    OK(vulkan ? upsweep_vulkan_release(chain.encoder, 1) : upsweep_gl_abandon(device));
    REQUIRE(upsweep_encoder_barrier(chain.encoder) != UPSWEEP_OK);
    upsweep_encoder_destroy(chain.encoder);
    upsweep_device_destroy(device);
    test_host_close();
    return 0;
}
