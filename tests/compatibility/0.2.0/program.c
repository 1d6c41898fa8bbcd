/* Uses all that upsweep 0.2.0 added to the C API, apart from the making of operators. Never edit
 * this file. */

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

/* What a binary that was built against 0.2.0 gives as `struct_size`, however a struct has grown. */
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

static void begin(VkCommandBuffer commands) {
    static uint64_t serial;
    if (commands != VK_NULL_HANDLE) {
        OK(upsweep_vulkan_begin(encoder, commands, ++serial));
    }
}

/* Defines `run_NAME(operation, arguments)`, which also destroys the operation, and
 * `create_NAME(options)`. */
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a part of names.
#define OPERATION(name)                                                             \
    struct name##_call {                                                            \
        upsweep_##name* operation;                                                  \
        const upsweep_##name##_arguments* arguments;                                \
    };                                                                              \
    static void record_##name(VkCommandBuffer commands, void* user) {               \
        const struct name##_call* call = user;                                      \
        begin(commands);                                                            \
        OK(upsweep_##name##_record(call->operation, encoder, call->arguments));     \
    }                                                                               \
    static void run_##name(upsweep_##name* operation,                               \
                           const upsweep_##name##_arguments* arguments) {           \
        struct name##_call call = {operation, arguments};                           \
        REQUIRE(upsweep_##name##_max_count(operation) >= arguments->count);         \
        OK(upsweep_##name##_check(operation, arguments));                           \
        test_host_run(record_##name, &call);                                        \
        upsweep_##name##_destroy(operation);                                        \
    }                                                                               \
    static upsweep_##name* create_##name(const upsweep_##name##_options* options) { \
        upsweep_##name* operation = NULL;                                           \
        OK(upsweep_##name##_create(device, options, &operation));                   \
        return operation;                                                           \
    }
// NOLINTEND(bugprone-macro-parentheses)

OPERATION(scan)
OPERATION(reduce)
OPERATION(compact)
OPERATION(sort)
OPERATION(top_k)
OPERATION(key_runs)
OPERATION(dispatch_size)

#define SCRATCH(name, operation, count) \
    test_host_upload(NULL, upsweep_##name##_scratch_size((operation), (count)))

static const uint64_t two_by_two[] = {2, 2};
static const int64_t padded_bytes[] = {4, 1};

static void scan_strided_bytes_with_carries(void) {
    upsweep_scan* scan = create_scan(&(upsweep_scan_options){
        .struct_size = SIZE_UP_TO(upsweep_scan_options, monotone),
        .type = UPSWEEP_TYPE_U8,
        .layout = UPSWEEP_LAYOUT_TENSOR_AXIS,
        .has_output_type = 1,
        .output_type = UPSWEEP_TYPE_U32,
        .strided = 1,
        .line_carries = 1,
    });
    const upsweep_scan_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_scan_arguments, output_strides),
        .axis = 1,
        .shape = two_by_two,
        .rank = 2,
        .input = BYTES(200, 100, 9, 9, 1, 2, 9, 9),
        .output = WORDS(0, 0, 0, 0),
        .count = 4,
        .scratch = SCRATCH(scan, scan, 4),
        .initial = {.range = WORDS(1000, 2000)},
        .total = WORDS(0, 0),
        .input_strides = padded_bytes,
        .output_strides = (const int64_t[]){4, 8},
    };
    run_scan(scan, &arguments);
    HOLDS(arguments.output, 1200, 2001, 1300, 2003);
    HOLDS(arguments.total, 1300, 2003);
}

static void count_flags_between_byte_heads(void) {
    upsweep_scan* scan = create_scan(&(upsweep_scan_options){
        .struct_size = SIZE_UP_TO(upsweep_scan_options, monotone),
        .type = UPSWEEP_TYPE_FLAG,
        .layout = UPSWEEP_LAYOUT_HEAD_FLAGS,
        .algorithm = UPSWEEP_ALGORITHM_ONE_WORKGROUP,
        .byte_flags = 1,
    });
    const upsweep_scan_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_scan_arguments, output_strides),
        .input = BYTES(7, 255, 1, 0),
        .output = WORDS(0, 0, 0, 0),
        .count = 4,
        .heads = BYTES(0, 0, 2, 0),
    };
    run_scan(scan, &arguments);
    HOLDS(arguments.output, 1, 2, 1, 1);
}

static void ask_for_a_monotone_sum_in_reverse(void) {
    const upsweep_scan_options options = {
        .struct_size = SIZE_UP_TO(upsweep_scan_options, monotone),
        .type = UPSWEEP_TYPE_F32,
        .reverse = 1,
        .monotone = 1,
    };
    upsweep_scan* scan = NULL;
    REQUIRE(upsweep_scan_create(device, &options, &scan) != UPSWEEP_OK);
    REQUIRE(strstr(upsweep_last_error(), "monotone") != NULL);
}

static void reduce_strided_bytes(void) {
    upsweep_reduce* reduce = create_reduce(&(upsweep_reduce_options){
        .struct_size = SIZE_UP_TO(upsweep_reduce_options, strided),
        .type = UPSWEEP_TYPE_U8,
        .has_output_type = 1,
        .output_type = UPSWEEP_TYPE_U32,
        .layout = UPSWEEP_LAYOUT_TENSOR_AXIS,
        .strided = 1,
    });
    const upsweep_reduce_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_reduce_arguments, indices),
        .input = BYTES(200, 100, 9, 9, 1, 2, 9, 9),
        .output = WORDS(9, 9, 9),
        .count = 4,
        .scratch = SCRATCH(reduce, reduce, 4),
        .shape = two_by_two,
        .rank = 2,
        .axis = -1,
        .input_strides = padded_bytes,
        .output_strides = (const int64_t[]){8},
    };
    run_reduce(reduce, &arguments);
    HOLDS(arguments.output, 300, 9, 3);
}

static void find_maxima_of_segments(void) {
    upsweep_reduce* reduce = create_reduce(&(upsweep_reduce_options){
        .struct_size = SIZE_UP_TO(upsweep_reduce_options, strided),
        .op = UPSWEEP_OP_ARGMAX,
        .layout = UPSWEEP_LAYOUT_SEGMENTS,
    });
    const upsweep_reduce_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_reduce_arguments, indices),
        .input = WORDS(8, 1, 5, 5),
        .count = 4,
        .scratch = SCRATCH(reduce, reduce, 4),
        .segments = {.offsets = WORDS(1, 1, 4), .count = 2},
        .indices = WORDS(0, 0),
    };
    run_reduce(reduce, &arguments);
    HOLDS(arguments.indices, UPSWEEP_NO_INDEX, 1);
}

static void index_byte_flags(void) {
    upsweep_compact* compact = create_compact(&(upsweep_compact_options){
        .struct_size = SIZE_UP_TO(upsweep_compact_options, indices),
        .byte_flags = 1,
        .indices = 1,
    });
    const upsweep_compact_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_compact_arguments, capacity),
        .count = 4,
        .scratch = SCRATCH(compact, compact, 4),
        .kept_count = WORDS(0),
        .flags = BYTES(0, 3, 1, 1),
        .indices = WORDS(9, 9, 9),
        .has_capacity = 1,
        .capacity = 2,
    };
    run_compact(compact, &arguments);
    HOLDS(arguments.indices, 1, 2, 9);
    HOLDS(arguments.kept_count, 3);
}

static void sort_rows_and_segments(void) {
    upsweep_sort_options options = {
        .struct_size = SIZE_UP_TO(upsweep_sort_options, indices),
        .layout = UPSWEEP_LAYOUT_TENSOR_AXIS,
        .indices = 1,
    };
    upsweep_sort* sort = create_sort(&options);
    upsweep_sort_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_sort_arguments, indices),
        .input = WORDS(4, 3, 1, 2),
        .count = 4,
        .scratch = SCRATCH(sort, sort, 4),
        .shape = two_by_two,
        .rank = 2,
        .indices = WORDS(9, 9, 9, 9),
    };
    run_sort(sort, &arguments);
    HOLDS(arguments.indices, 1, 0, 0, 1);

    options.layout = UPSWEEP_LAYOUT_SEGMENTS;
    sort = create_sort(&options);
    arguments.scratch = SCRATCH(sort, sort, 4);
    arguments.rank = 0;
    arguments.segments = (upsweep_segments){WORDS(0, 3, 4), 2};
    run_sort(sort, &arguments);
    HOLDS(arguments.indices, 2, 1, 0, 0);
}

static void take_the_top_of_rows(void) {
    upsweep_top_k* top = create_top_k(&(upsweep_top_k_options){
        .struct_size = SIZE_UP_TO(upsweep_top_k_options, indices),
        .type = UPSWEEP_TYPE_U32,
        .payload_words = 1,
        .descending = 1,
        .indices = 1,
    });
    upsweep_top_k_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_top_k_arguments, high_bit),
        .input = WORDS(0x12, 0x07, 0x31, 0x41),
        .output = WORDS(0, 0),
        .count = 4,
        .k = 1,
        .shape = two_by_two,
        .rank = 2,
        .indices = WORDS(9, 9),
        .payload_input = WORDS(10, 20, 30, 40),
        .payload_output = WORDS(0, 0),
        .low_bit = 0,
        .high_bit = 4,
    };
    const uint64_t scratch_bytes = upsweep_top_k_scratch_size_for(top, &arguments);
    REQUIRE(scratch_bytes <= upsweep_top_k_scratch_size(top, 4));
    arguments.scratch = test_host_upload(NULL, scratch_bytes);
    run_top_k(top, &arguments);
    HOLDS(arguments.output, 0x07, 0x31);
    HOLDS(arguments.indices, 1, 0);
    HOLDS(arguments.payload_output, 20, 30);
}

static void size_a_dispatch_by_runs(void) {
    upsweep_key_runs* runs = create_key_runs(&(upsweep_key_runs_options){
        .struct_size = SIZE_UP_TO(upsweep_key_runs_options, algorithm),
        .type = UPSWEEP_TYPE_U32,
        .gpu_count = 1,
        .algorithm = UPSWEEP_ALGORITHM_MULTI_PASS,
    });
    const upsweep_key_runs_arguments arguments = {
        .struct_size = SIZE_UP_TO(upsweep_key_runs_arguments, gpu_count),
        .input = WORDS(0x11, 0x21, 0x02, 0x03, 0x04),
        .output = WORDS(0, 0, 0, 0, 0),
        .count = 5,
        .scratch = SCRATCH(key_runs, runs, 5),
        .run_count = WORDS(0),
        .offsets = WORDS(0, 0, 0, 0, 0, 0),
        .low_bit = 0,
        .high_bit = 4,
        .gpu_count = WORDS(4),
    };
    run_key_runs(runs, &arguments);
    HOLDS(arguments.output, 0x11, 0x02, 0x03, 0, 0);
    HOLDS(arguments.offsets, 0, 2, 3, 4, 0, 0);

    upsweep_dispatch_size* size = create_dispatch_size(&(upsweep_dispatch_size_options){
        .struct_size = SIZE_UP_TO(upsweep_dispatch_size_options, items_per_workgroup),
        .items_per_workgroup = 2,
    });
    REQUIRE(upsweep_dispatch_size_scratch_size(size, 5) == 0);
    const upsweep_dispatch_size_arguments sizing = {
        .struct_size = SIZE_UP_TO(upsweep_dispatch_size_arguments, count),
        .gpu_count = arguments.run_count,
        .output = WORDS(0, 0, 0),
        .count = 5,
    };
    run_dispatch_size(size, &sizing);
    HOLDS(sizing.output, 2, 1, 1);
}

static upsweep_function counting_loader(void* user, const char* name) {
    ++*(int*)user;
    return test_host_gl_loader(name);
}

static void attach_gl(void) {
    int calls = 0;
    const upsweep_gl_attach_info info = {
        .struct_size = SIZE_UP_TO(upsweep_gl_attach_info, user),
        .get_proc_address_with_user = counting_loader,
        .user = &calls,
    };
    OK(upsweep_gl_attach(&info, &device));
    REQUIRE(calls > 0);
}

static void attach_vulkan(void) {
    const struct test_vulkan host = test_host_vulkan();
    const upsweep_vulkan_attach_info info = {
        .struct_size = SIZE_UP_TO(upsweep_vulkan_attach_info, pipeline_cache),
        .get_instance_proc_addr = (upsweep_function)host.get_instance_proc_addr,
        .instance = host.instance,
        .physical_device = host.physical_device,
        .device = host.device,
    };
    OK(upsweep_vulkan_attach(&info, &device));
}

static void ask_the_device(const char* api) {
    static const char* const names[] = {
        [UPSWEEP_API_VULKAN] = "vulkan", [UPSWEEP_API_GL] = "gl", [UPSWEEP_API_GLES] = "gles"};
    upsweep_capabilities capabilities = {.struct_size =
                                             SIZE_UP_TO(upsweep_capabilities, single_pass)};
    OK(upsweep_device_capabilities(device, &capabilities));
    REQUIRE(strcmp(names[capabilities.api], api) == 0);
    REQUIRE(strlen(upsweep_device_name(device)) > 0);
    REQUIRE(upsweep_version() >= 200);
    REQUIRE(upsweep_operator_words(test_host_xor_operator()) == 1);
    REQUIRE(upsweep_operator_input_words(test_host_xor_operator()) == 1);
}

static void require_steps(size_t first, const size_t* numbers, size_t bytes, int line) {
    for (size_t i = 0; i < bytes / sizeof *numbers; ++i) {
        require(numbers[i] == first + i, line);
    }
}

static void require_ascending(const size_t* offsets, size_t bytes, int line) {
    for (size_t i = 1; i < bytes / sizeof *offsets; ++i) {
        require(offsets[i - 1] < offsets[i], line);
    }
}

#define REQUIRE_STEPS(first, ...) require_steps((first), ITEMS(size_t, __VA_ARGS__), __LINE__)
#define REQUIRE_ASCENDING(...) require_ascending(ITEMS(size_t, __VA_ARGS__), __LINE__)

static void require_constants(void) {
    REQUIRE_STEPS(0, UPSWEEP_API_VULKAN, UPSWEEP_API_GL, UPSWEEP_API_GLES);
    REQUIRE_STEPS(9, UPSWEEP_TYPE_U8, UPSWEEP_TYPE_I8, UPSWEEP_TYPE_U16, UPSWEEP_TYPE_I16,
                  UPSWEEP_TYPE_F16, UPSWEEP_TYPE_BF16, UPSWEEP_TYPE_FLAG);
    REQUIRE_STEPS(5, UPSWEEP_OP_ARGMIN, UPSWEEP_OP_ARGMAX);
    REQUIRE_STEPS(3, UPSWEEP_ALGORITHM_ONE_WORKGROUP);
    REQUIRE_STEPS(4, UPSWEEP_LAYOUT_SEGMENTS);
    REQUIRE_STEPS(5, UPSWEEP_KEEP_GREATER, UPSWEEP_KEEP_LESS_EQUAL);
}

/* The order of a struct's fields, and the distance from the first to the last, fix their places. */
static void require_binary_layout(void) {
    const size_t pointer = sizeof(void*);
#define AT(field) offsetof(upsweep_capabilities, field)
    REQUIRE_ASCENDING(AT(api), AT(max_binding_bytes), AT(max_invocations), AT(max_shared_bytes),
                      AT(max_storage_buffers), AT(max_workgroups), AT(offset_alignment),
                      AT(subgroup_size), AT(f64), AT(single_pass));
    REQUIRE(AT(single_pass) == AT(api) + 40);
#undef AT
#define AT(field) offsetof(upsweep_gl_attach_info, field)
    REQUIRE_ASCENDING(AT(get_proc_address), AT(get_proc_address_with_user), AT(user));
    REQUIRE(AT(user) == AT(get_proc_address) + 2 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_scan_options, field)
    REQUIRE_ASCENDING(AT(custom), AT(has_output_type), AT(output_type), AT(byte_flags), AT(strided),
                      AT(line_carries), AT(monotone));
    REQUIRE(AT(monotone) == AT(custom) + pointer + 20);
#undef AT
#define AT(field) offsetof(upsweep_scan_arguments, field)
    REQUIRE_ASCENDING(AT(heads), AT(input_strides), AT(output_strides));
    REQUIRE(AT(output_strides) == AT(heads) + 24 + pointer);
#undef AT
#define AT(field) offsetof(upsweep_reduce_options, field)
    REQUIRE_ASCENDING(AT(custom), AT(has_output_type), AT(output_type), AT(layout), AT(strided));
    REQUIRE(AT(strided) == AT(custom) + pointer + 12);
#undef AT
#define AT(field) offsetof(upsweep_reduce_arguments, field)
    REQUIRE_ASCENDING(AT(gpu_count), AT(shape), AT(rank), AT(axis), AT(input_strides),
                      AT(output_strides), AT(segments), AT(indices));
    REQUIRE(AT(indices) == AT(gpu_count) + 64 + 4 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_compact_options, field)
    REQUIRE_ASCENDING(AT(algorithm), AT(byte_flags), AT(indices));
    REQUIRE(AT(indices) == AT(algorithm) + 8);
#undef AT
#define AT(field) offsetof(upsweep_compact_arguments, field)
    REQUIRE_ASCENDING(AT(gpu_count), AT(indices), AT(has_capacity), AT(capacity));
    REQUIRE(AT(capacity) == AT(gpu_count) + 56);
#undef AT
#define AT(field) offsetof(upsweep_sort_options, field)
    REQUIRE_ASCENDING(AT(algorithm), AT(layout), AT(indices));
    REQUIRE(AT(indices) == AT(algorithm) + 8);
#undef AT
#define AT(field) offsetof(upsweep_sort_arguments, field)
    REQUIRE_ASCENDING(AT(gpu_count), AT(shape), AT(rank), AT(segments), AT(indices));
    REQUIRE(AT(indices) == AT(gpu_count) + 56 + 2 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_top_k_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(type), AT(payload_words), AT(descending), AT(indices));
    REQUIRE(AT(indices) == AT(struct_size) + 16);
#undef AT
#define AT(field) offsetof(upsweep_top_k_arguments, field)
    REQUIRE_ASCENDING(AT(input), AT(output), AT(count), AT(scratch), AT(k), AT(shape), AT(rank),
                      AT(indices), AT(payload_input), AT(payload_output), AT(low_bit),
                      AT(high_bit));
    REQUIRE(AT(high_bit) == AT(input) + 164 + 2 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_key_runs_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(type), AT(gpu_count), AT(algorithm));
    REQUIRE(AT(algorithm) == AT(struct_size) + 12);
#undef AT
#define AT(field) offsetof(upsweep_key_runs_arguments, field)
    REQUIRE_ASCENDING(AT(input), AT(output), AT(count), AT(scratch), AT(run_count), AT(offsets),
                      AT(low_bit), AT(high_bit), AT(gpu_count));
    REQUIRE(AT(gpu_count) == AT(input) + 136);
#undef AT
#define AT(field) offsetof(upsweep_dispatch_size_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(items_per_workgroup));
    REQUIRE(AT(items_per_workgroup) == AT(struct_size) + 4);
#undef AT
#define AT(field) offsetof(upsweep_dispatch_size_arguments, field)
    REQUIRE_ASCENDING(AT(gpu_count), AT(output), AT(count));
    REQUIRE(AT(count) == AT(gpu_count) + 48);
#undef AT
}

int main(int argc, char** argv) {
    REQUIRE(argc == 2);
    require_constants();
    require_binary_layout();
    test_host_open(argv[1]);
    if (strcmp(argv[1], "vulkan") == 0) {
        attach_vulkan();
    } else {
        attach_gl();
    }
    ask_the_device(argv[1]);
    OK(upsweep_encoder_create(device, &encoder));
    scan_strided_bytes_with_carries();
    count_flags_between_byte_heads();
    ask_for_a_monotone_sum_in_reverse();
    reduce_strided_bytes();
    find_maxima_of_segments();
    index_byte_flags();
    sort_rows_and_segments();
    take_the_top_of_rows();
    size_a_dispatch_by_runs();
    upsweep_encoder_destroy(encoder);
    upsweep_device_destroy(device);
    test_host_close();
    return 0;
}
