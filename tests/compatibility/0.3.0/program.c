/* Uses what upsweep 0.3.0 added to the C API. Never edit this file. */

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <upsweep/upsweep.h>

#include "test_host.h"
#include "upsweep_custom_functions.h"

static void require(int holds, int line) {
    if (!holds) {
        fprintf(stderr, "line %d failed; the last error was: %s\n", line, upsweep_last_error());
        exit(1);
    }
}

#define REQUIRE(condition) require((condition), __LINE__)
#define OK(call) REQUIRE((call) == UPSWEEP_OK)

/* What a binary that was built against 0.3.0 gives as `struct_size`, however a struct has grown. */
// NOLINTNEXTLINE(bugprone-sizeof-expression): a last field may be a pointer.
#define SIZE_UP_TO(Struct, last) (offsetof(Struct, last) + sizeof(((Struct*)NULL)->last))

#define ITEMS(Type, ...) (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__})
#define WORDS(...) test_host_upload(ITEMS(uint32_t, __VA_ARGS__))
#define BYTES(...) test_host_upload(ITEMS(uint8_t, __VA_ARGS__))
#define HOLDS(range, ...) REQUIRE(holds((range), ITEMS(uint32_t, __VA_ARGS__)))

static int holds(upsweep_range range, const void* expected, size_t bytes) {
    uint32_t words[8];
    test_host_download(range, words);
    return range.size == bytes && memcmp(words, expected, bytes) == 0;
}

static upsweep_device* device;
static upsweep_encoder* encoder;
static uint64_t serial;

/* Defines `create_NAME(options)`, and `run_NAME(operation, arguments)`, which fills in the scratch
 * and destroys the operation. */
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a part of names.
#define OPERATION(name)                                                                         \
    struct name##_call {                                                                        \
        upsweep_##name* operation;                                                              \
        const upsweep_##name##_arguments* arguments;                                            \
    };                                                                                          \
    static void record_##name(VkCommandBuffer commands, void* user) {                           \
        const struct name##_call* call = user;                                                  \
        if (commands != VK_NULL_HANDLE) {                                                       \
            OK(upsweep_vulkan_begin(encoder, commands, ++serial));                              \
        }                                                                                       \
        OK(upsweep_##name##_record(call->operation, encoder, call->arguments));                 \
    }                                                                                           \
    static void run_##name(upsweep_##name* operation, upsweep_##name##_arguments* arguments) {  \
        struct name##_call call = {operation, arguments};                                       \
        arguments->scratch =                                                                    \
            test_host_upload(NULL, upsweep_##name##_scratch_size(operation, arguments->count)); \
        REQUIRE(upsweep_##name##_max_count(operation) >= arguments->count);                     \
        OK(upsweep_##name##_check(operation, arguments));                                       \
        test_host_run(record_##name, &call);                                                    \
        upsweep_##name##_destroy(operation);                                                    \
    }                                                                                           \
    static upsweep_##name* create_##name(const upsweep_##name##_options* options) {             \
        upsweep_##name* operation = NULL;                                                       \
        OK(upsweep_##name##_create(device, options, &operation));                               \
        return operation;                                                                       \
    }
// NOLINTEND(bugprone-macro-parentheses)

OPERATION(scan)
OPERATION(reduce)
OPERATION(compact)
OPERATION(histogram)

static void count_bytes(void) {
    upsweep_histogram* histogram = create_histogram(&(upsweep_histogram_options){
        .struct_size = SIZE_UP_TO(upsweep_histogram_options, custom),
        .bins = 3,
        .type = UPSWEEP_TYPE_U8,
        .gpu_count = 1,
        .offsets = 1,
    });
    upsweep_histogram_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_histogram_arguments, custom),
        .input = BYTES(2, 0, 2, 3, 2, 1, 1, 1),
        .output = WORDS(9, 9, 9),
        .count = 8,
        .offsets = WORDS(9, 9, 9, 9),
        .gpu_count = WORDS(5),
    };
    run_histogram(histogram, &arguments);
    HOLDS(arguments.output, 1, 0, 3);
    HOLDS(arguments.offsets, 0, 1, 1, 4);
}

static void scan_segments(void) {
    upsweep_scan* scan = create_scan(&(upsweep_scan_options){
        .struct_size = SIZE_UP_TO(upsweep_scan_options, monotone),
        .layout = UPSWEEP_LAYOUT_SEGMENTS,
        .algorithm = UPSWEEP_ALGORITHM_ONE_WORKGROUP,
    });
    REQUIRE(upsweep_scan_max_segments(scan) >= 2);
    upsweep_scan_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_scan_arguments, custom),
        .input = WORDS(1, 2, 3, 4, 5),
        .output = WORDS(0, 0, 0, 0, 0),
        .count = 5,
        .segments = {.offsets = WORDS(1, 3, 5), .count = 2},
    };
    run_scan(scan, &arguments);
    HOLDS(arguments.output, 0, 2, 5, 4, 9);
}

/* For functions.glsl, whose `store` writes to the last of eight buffers. */
static upsweep_custom_arguments with_factor(const upsweep_range* buffers, size_t count) {
    static const uint32_t factor = 2;
    return (upsweep_custom_arguments){
        .buffers = buffers, .buffer_count = count, .constants = {&factor, sizeof factor}};
}

static void scan_with_load_and_store(void) {
    upsweep_scan* scan = create_scan(&(upsweep_scan_options){
        .struct_size = SIZE_UP_TO(upsweep_scan_options, monotone),
        .algorithm = UPSWEEP_ALGORITHM_ONE_WORKGROUP,
        .custom = upsweep_custom_functions(),
    });
    const upsweep_range buffers[] = {WORDS(3, 1, 4, 2), [7] = WORDS(0, 0, 0, 0)};
    upsweep_scan_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_scan_arguments, custom),
        .count = 4,
        .custom = with_factor(buffers, 8),
    };
    run_scan(scan, &arguments);
    HOLDS(buffers[7], 6, 608, 816, 1620);
}

static void reduce_with_load(void) {
    upsweep_reduce* reduce = create_reduce(&(upsweep_reduce_options){
        .struct_size = SIZE_UP_TO(upsweep_reduce_options, strided),
        .custom = upsweep_custom_functions(),
    });
    REQUIRE(upsweep_reduce_max_segments(reduce) == 0);
    const upsweep_range words = WORDS(3, 1, 4, 2);
    upsweep_reduce_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_reduce_arguments, custom),
        .output = WORDS(0),
        .count = 4,
        .custom = with_factor(&words, 1),
    };
    run_reduce(reduce, &arguments);
    HOLDS(arguments.output, 20);
}

static void compact_with_keep_and_store(void) {
    upsweep_compact* compact = create_compact(&(upsweep_compact_options){
        .struct_size = SIZE_UP_TO(upsweep_compact_options, written_count),
        .algorithm = UPSWEEP_ALGORITHM_ONE_WORKGROUP,
        .custom = upsweep_custom_functions(),
        .written_count = 1,
    });
    const upsweep_range buffers[] = {WORDS(3, 1, 4, 5), [7] = WORDS(9, 9, 9)};
    upsweep_compact_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_compact_arguments, custom),
        .count = 4,
        .kept_count = WORDS(9),
        .has_capacity = 1,
        .capacity = 2,
        .written_count = WORDS(9),
        .custom = with_factor(buffers, 8),
    };
    run_compact(compact, &arguments);
    HOLDS(buffers[7], 10, 12, 9);
    HOLDS(arguments.kept_count, 3);
    HOLDS(arguments.written_count, 2);
}

static void count_with_key(void) {
    upsweep_histogram* histogram = create_histogram(&(upsweep_histogram_options){
        .struct_size = SIZE_UP_TO(upsweep_histogram_options, custom),
        .bins = 2,
        .custom = upsweep_custom_functions(),
    });
    const upsweep_range words = WORDS(3, 1, 4, 2);
    upsweep_histogram_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_histogram_arguments, custom),
        .output = WORDS(9, 9),
        .count = 4,
        .custom = with_factor(&words, 1),
    };
    run_histogram(histogram, &arguments);
    HOLDS(arguments.output, 1, 2);
}

static void ask_the_library(int vulkan) {
    upsweep_capabilities capabilities = {
        .struct_size = SIZE_UP_TO(upsweep_capabilities, needs_own_command_buffer) + 4,
        .needs_own_command_buffer = 9,
    };
    OK(upsweep_device_capabilities(device, &capabilities));
    REQUIRE(capabilities.needs_own_command_buffer <= (vulkan ? 1U : 0U));
    REQUIRE(upsweep_sort_max_segments(NULL) == 0);
    REQUIRE(upsweep_version() >= 300);
}

static void attach(int vulkan) {
    if (vulkan) {
        const struct test_vulkan host = test_host_vulkan();
        const upsweep_vulkan_attach_info info = {
            .struct_size = SIZE_UP_TO(upsweep_vulkan_attach_info, pipeline_cache),
            .get_instance_proc_addr = (upsweep_function)host.get_instance_proc_addr,
            .instance = host.instance,
            .physical_device = host.physical_device,
            .device = host.device,
        };
        OK(upsweep_vulkan_attach(&info, &device));
    } else {
        const upsweep_gl_attach_info info = {
            .struct_size = SIZE_UP_TO(upsweep_gl_attach_info, user),
            .get_proc_address = test_host_gl_loader,
        };
        OK(upsweep_gl_attach(&info, &device));
    }
    OK(upsweep_encoder_create(device, &encoder));
}

/* Bindings in other languages hold these places, so fields can only be appended. A new field
 * is placed from the one before it. */
static void require_binary_layout(void) {
    const size_t pointer = sizeof(void*);
    const size_t range = 24;
    const size_t custom = 4 * pointer;
#define AT(field) offsetof(upsweep_custom_arguments, field)
    REQUIRE(AT(buffers) == 0 && AT(buffer_count) == pointer && AT(constants) == 2 * pointer);
    REQUIRE(sizeof(upsweep_custom_arguments) == custom);
#undef AT
#define AT(field) offsetof(upsweep_capabilities, field)
    REQUIRE(AT(needs_own_command_buffer) == AT(single_pass) + 4);
    REQUIRE(sizeof(upsweep_capabilities) >= AT(needs_own_command_buffer) + 8);
#undef AT
#define AT(field) offsetof(upsweep_scan_arguments, field)
    REQUIRE(AT(segments) == AT(output_strides) + pointer);
    REQUIRE(AT(custom) == AT(segments) + range + 8);
#undef AT
#define AT(field) offsetof(upsweep_reduce_arguments, field)
    REQUIRE(AT(custom) == AT(indices) + range);
#undef AT
#define AT(field) offsetof(upsweep_compact_options, field)
    REQUIRE(AT(custom) == AT(indices) + 4 && AT(written_count) == AT(custom) + pointer);
    REQUIRE(SIZE_UP_TO(upsweep_compact_options, written_count) == 32 + 2 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_compact_arguments, field)
    REQUIRE(AT(written_count) == AT(capacity) + 8 && AT(custom) == AT(written_count) + range);
#undef AT
#define AT(field) offsetof(upsweep_histogram_options, field)
    REQUIRE(AT(bins) == 4 && AT(type) == 8 && AT(gpu_count) == 12 && AT(offsets) == 16);
    REQUIRE(AT(custom) == 16 + pointer);
#undef AT
#define AT(field) offsetof(upsweep_histogram_arguments, field)
    REQUIRE(AT(input) == offsetof(upsweep_sort_arguments, input));
    REQUIRE(AT(output) == AT(input) + range && AT(count) == AT(output) + range);
    REQUIRE(AT(scratch) == AT(count) + 8 && AT(offsets) == AT(scratch) + range);
    REQUIRE(AT(gpu_count) == AT(offsets) + range && AT(custom) == AT(gpu_count) + range);
#undef AT
}

int main(int argc, char** argv) {
    REQUIRE(argc == 2);
    require_binary_layout();
    test_host_open(argv[1]);
    const int vulkan = strcmp(argv[1], "vulkan") == 0;
    attach(vulkan);
    ask_the_library(vulkan);
    count_bytes();
    scan_segments();
    scan_with_load_and_store();
    reduce_with_load();
    compact_with_keep_and_store();
    count_with_key();
    upsweep_encoder_destroy(encoder);
    upsweep_device_destroy(device);
    test_host_close();
    return 0;
}
