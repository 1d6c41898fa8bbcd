/* Uses all of the C API of upsweep 0.2.0, apart from the making of operators. Never edit this file.
 */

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
static uint64_t serial;

static void begin(VkCommandBuffer commands) {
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

/* Each operation takes the one before's output. Their structs end early, so that the library takes
 * the later fields as 0. */
struct Chain {
    upsweep_sort* sort;
    upsweep_sort_arguments sort_arguments;
    upsweep_compact* compact;
    upsweep_compact_arguments compact_arguments;
    upsweep_scan* scan;
    upsweep_scan_arguments scan_arguments;
    upsweep_reduce* reduce;
    upsweep_reduce_arguments reduce_arguments;
};

static void prepare_sort(struct Chain* chain) {
    const upsweep_sort_options options = {
        .struct_size = SIZE_UP_TO(upsweep_sort_options, algorithm),
        .type = UPSWEEP_TYPE_U32,
        .payload_words = 1,
        .descending = 1};
    chain->sort = create_sort(&options);
    REQUIRE(upsweep_sort_max_count(chain->sort) >= 4);
    chain->sort_arguments = (upsweep_sort_arguments){
        .struct_size = SIZE_UP_TO(upsweep_sort_arguments, gpu_count),
        .input = WORDS(0x12, 0x07, 0x31, 0x04),
        .output = WORDS(0, 0, 0, 0),
        .count = 4,
        .scratch = SCRATCH(sort, chain->sort, 4),
        .payload_input = WORDS(10, 20, 30, 40),
        .payload_output = WORDS(0, 0, 0, 0),
        .low_bit = 0,
        .high_bit = 4,
    };
    OK(upsweep_sort_check(chain->sort, &chain->sort_arguments));
}

static void prepare_compact(struct Chain* chain) {
    static const uint32_t limit = 35;
    const upsweep_compact_options options = {
        .struct_size = SIZE_UP_TO(upsweep_compact_options, algorithm),
        .keep = UPSWEEP_KEEP_LESS,
        .algorithm = UPSWEEP_ALGORITHM_MULTI_PASS};
    chain->compact = create_compact(&options);
    REQUIRE(upsweep_compact_max_count(chain->compact) >= 4);
    chain->compact_arguments = (upsweep_compact_arguments){
        .struct_size = SIZE_UP_TO(upsweep_compact_arguments, gpu_count),
        .input = chain->sort_arguments.payload_output,
        .output = WORDS(9, 9, 9, 9),
        .count = 4,
        .scratch = SCRATCH(compact, chain->compact, 4),
        .kept_count = test_host_upload(NULL, 4),
        .operand = {.data = &limit, .bytes = sizeof limit},
    };
    OK(upsweep_compact_check(chain->compact, &chain->compact_arguments));
}

static void prepare_scan(struct Chain* chain) {
    static const uint32_t start = 100;
    const upsweep_scan_options options = {.struct_size = SIZE_UP_TO(upsweep_scan_options, custom),
                                          .kind = UPSWEEP_KIND_EXCLUSIVE,
                                          .op = UPSWEEP_OP_ADD,
                                          .layout = UPSWEEP_LAYOUT_FLAT,
                                          .gpu_count = 1};
    chain->scan = create_scan(&options);
    REQUIRE(upsweep_scan_max_count(chain->scan) >= 4);
    chain->scan_arguments = (upsweep_scan_arguments){
        .struct_size = SIZE_UP_TO(upsweep_scan_arguments, heads),
        .input = chain->compact_arguments.output,
        .output = WORDS(8, 8, 8, 8),
        .count = 4,
        .scratch = SCRATCH(scan, chain->scan, 4),
        .initial = {.value = {&start, sizeof start}},
        .total = test_host_upload(NULL, 4),
        .gpu_count = chain->compact_arguments.kept_count,
    };
    OK(upsweep_scan_check(chain->scan, &chain->scan_arguments));
}

static void prepare_reduce(struct Chain* chain) {
    const upsweep_reduce_options options = {
        .struct_size = SIZE_UP_TO(upsweep_reduce_options, custom),
        .custom = test_host_xor_operator()};
    chain->reduce = create_reduce(&options);
    REQUIRE(upsweep_reduce_max_count(chain->reduce) >= 4);
    chain->reduce_arguments = (upsweep_reduce_arguments){
        .struct_size = SIZE_UP_TO(upsweep_reduce_arguments, gpu_count),
        .input = chain->scan_arguments.output,
        .output = test_host_upload(NULL, 4),
        .count = 4,
        .scratch = SCRATCH(reduce, chain->reduce, 4),
        .initial = {.range = chain->scan_arguments.total},
    };
    OK(upsweep_reduce_check(chain->reduce, &chain->reduce_arguments));
}

static void record_chain(VkCommandBuffer commands, void* user) {
    const struct Chain* chain = user;
    begin(commands);
    OK(upsweep_sort_record(chain->sort, encoder, &chain->sort_arguments));
    OK(upsweep_encoder_barrier(encoder));
    OK(upsweep_compact_record(chain->compact, encoder, &chain->compact_arguments));
    OK(upsweep_encoder_barrier(encoder));
    OK(upsweep_scan_record(chain->scan, encoder, &chain->scan_arguments));
    OK(upsweep_encoder_barrier(encoder));
    OK(upsweep_reduce_record(chain->reduce, encoder, &chain->reduce_arguments));
}

static void run_a_chain(void) {
    struct Chain chain;
    prepare_sort(&chain);
    prepare_compact(&chain);
    prepare_scan(&chain);
    prepare_reduce(&chain);

    test_host_run(record_chain, &chain);
    HOLDS(chain.sort_arguments.output, 0x07, 0x04, 0x12, 0x31);
    HOLDS(chain.compact_arguments.output, 20, 10, 30, 9);
    HOLDS(chain.scan_arguments.output, 100, 120, 130, 8);
    HOLDS(chain.reduce_arguments.output, 160 ^ 100 ^ 120 ^ 130 ^ 8);

    chain.scan_arguments.output.size = 4;
    REQUIRE(upsweep_scan_check(chain.scan, &chain.scan_arguments) ==
            UPSWEEP_ERROR_INVALID_ARGUMENT);
    REQUIRE(strstr(upsweep_last_error(), "output") != NULL);

    upsweep_reduce_destroy(chain.reduce);
    upsweep_scan_destroy(chain.scan);
    upsweep_compact_destroy(chain.compact);
    upsweep_sort_destroy(chain.sort);
}

static upsweep_function counting_loader(void* user, const char* name) {
    ++*(int*)user;
    return test_host_gl_loader(name);
}

static void attach_gl(int with_flags) {
    int calls = 0;
    const upsweep_gl_attach_info plain = {
        .struct_size = SIZE_UP_TO(upsweep_gl_attach_info, user),
        .get_proc_address_with_user = counting_loader,
        .user = &calls,
    };
    const upsweep_gl_attach_info flagged = {
        .struct_size = SIZE_UP_TO(upsweep_gl_attach_info, get_proc_address),
        .flags = UPSWEEP_ATTACH_NO_STATE_RESTORE | UPSWEEP_ATTACH_DEBUG_LABELS,
        .get_proc_address = test_host_gl_loader,
    };
    OK(upsweep_gl_attach(with_flags ? &flagged : &plain, &device));
    REQUIRE(with_flags || calls > 0);
}

static void attach_vulkan(int with_flags) {
    const struct test_vulkan host = test_host_vulkan();
    upsweep_vulkan_attach_info info = {
        .struct_size = SIZE_UP_TO(upsweep_vulkan_attach_info, pipeline_cache),
        .get_instance_proc_addr = (upsweep_function)host.get_instance_proc_addr,
        .instance = host.instance,
        .physical_device = host.physical_device,
        .device = host.device,
    };
    if (with_flags) {
        info.flags = UPSWEEP_ATTACH_NO_SUBGROUPS;
        info.api_version = VK_API_VERSION_1_0;
        uint32_t features = UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL;
        OK(upsweep_vulkan_recommended_features(&info, &features));
        REQUIRE((features & UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL) == 0);
    }
    OK(upsweep_vulkan_attach(&info, &device));
}

static void attach(int vulkan, int with_flags) {
    (vulkan ? attach_vulkan : attach_gl)(with_flags);
    OK(upsweep_encoder_create(device, &encoder));
}

static void detach(void) {
    upsweep_encoder_destroy(encoder);
    upsweep_device_destroy(device);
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

static void require_counting(const size_t* numbers, size_t bytes, int line) {
    for (size_t i = 0; i < bytes / sizeof *numbers; ++i) {
        require(numbers[i] == i, line);
    }
}

static void require_ascending(const size_t* offsets, size_t bytes, int line) {
    for (size_t i = 1; i < bytes / sizeof *offsets; ++i) {
        require(offsets[i - 1] < offsets[i], line);
    }
}

#define REQUIRE_COUNTING(...) require_counting(ITEMS(size_t, __VA_ARGS__), __LINE__)
#define REQUIRE_ASCENDING(...) require_ascending(ITEMS(size_t, __VA_ARGS__), __LINE__)

/* Bindings in other languages hold these numbers, so fields and constants can only be appended. */
static void require_constants(void) {
    REQUIRE_COUNTING(UPSWEEP_OK, UPSWEEP_ERROR_INVALID_ARGUMENT, UPSWEEP_ERROR_UNSUPPORTED,
                     UPSWEEP_ERROR_TOO_LARGE, UPSWEEP_ERROR_OUT_OF_MEMORY,
                     UPSWEEP_ERROR_DEVICE_LOST, UPSWEEP_ERROR_UNAVAILABLE, UPSWEEP_ERROR_FAILED);
    REQUIRE(UPSWEEP_ATTACH_NO_SUBGROUPS == 1 && UPSWEEP_ATTACH_NO_SINGLE_PASS == 2 &&
            UPSWEEP_ATTACH_DEBUG_LABELS == 4 && UPSWEEP_ATTACH_NO_STATE_RESTORE == 8);
    REQUIRE(UPSWEEP_VULKAN_F64 == 1 && UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL == 2 &&
            UPSWEEP_VULKAN_PUSH_DESCRIPTORS == 4);
    REQUIRE_COUNTING(UPSWEEP_TYPE_U32, UPSWEEP_TYPE_I32, UPSWEEP_TYPE_F32, UPSWEEP_TYPE_U64,
                     UPSWEEP_TYPE_I64, UPSWEEP_TYPE_F64, UPSWEEP_TYPE_UVEC4, UPSWEEP_TYPE_IVEC4,
                     UPSWEEP_TYPE_VEC4, UPSWEEP_TYPE_U8, UPSWEEP_TYPE_I8, UPSWEEP_TYPE_U16,
                     UPSWEEP_TYPE_I16, UPSWEEP_TYPE_F16, UPSWEEP_TYPE_BF16, UPSWEEP_TYPE_FLAG);
    REQUIRE_COUNTING(UPSWEEP_OP_ADD, UPSWEEP_OP_MUL, UPSWEEP_OP_MIN, UPSWEEP_OP_MAX,
                     UPSWEEP_OP_AFFINE2D, UPSWEEP_OP_ARGMIN, UPSWEEP_OP_ARGMAX);
    REQUIRE_COUNTING(UPSWEEP_ALGORITHM_AUTOMATIC, UPSWEEP_ALGORITHM_SINGLE_PASS,
                     UPSWEEP_ALGORITHM_MULTI_PASS, UPSWEEP_ALGORITHM_ONE_WORKGROUP);
    REQUIRE_COUNTING(UPSWEEP_KIND_INCLUSIVE, UPSWEEP_KIND_EXCLUSIVE);
    REQUIRE_COUNTING(UPSWEEP_LAYOUT_FLAT, UPSWEEP_LAYOUT_HEAD_FLAGS, UPSWEEP_LAYOUT_RESET_LIST,
                     UPSWEEP_LAYOUT_TENSOR_AXIS, UPSWEEP_LAYOUT_SEGMENTS);
    REQUIRE_COUNTING(UPSWEEP_KEEP_FLAGGED, UPSWEEP_KEEP_EQUAL, UPSWEEP_KEEP_NOT_EQUAL,
                     UPSWEEP_KEEP_LESS, UPSWEEP_KEEP_GREATER_EQUAL, UPSWEEP_KEEP_GREATER,
                     UPSWEEP_KEEP_LESS_EQUAL);
    REQUIRE_COUNTING(UPSWEEP_API_VULKAN, UPSWEEP_API_GL, UPSWEEP_API_GLES);
}

/* The order of a struct's fields, and the distance from the first to the last, fix their places. */
static void require_binary_layout(void) {
    const size_t pointer = sizeof(void*);
    const size_t input = offsetof(upsweep_sort_arguments, input);
    REQUIRE(input <= 8);
#define AT(field) offsetof(upsweep_range, field)
    REQUIRE_ASCENDING(AT(buffer), AT(offset), AT(size));
#undef AT
#define AT(field) offsetof(upsweep_vulkan_attach_info, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(flags), AT(api_version), AT(features),
                      AT(get_instance_proc_addr), AT(instance), AT(physical_device), AT(device),
                      AT(allocation_callbacks), AT(pipeline_cache));
    REQUIRE(AT(allocation_callbacks) == 16 + 4 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_gl_attach_info, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(flags), AT(get_proc_address),
                      AT(get_proc_address_with_user), AT(user));
    REQUIRE(AT(get_proc_address) == 8);
    REQUIRE(AT(user) == AT(get_proc_address) + 2 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_value, field)
    REQUIRE_ASCENDING(AT(data), AT(bytes));
#undef AT
#define AT(field) offsetof(upsweep_initial, field)
    REQUIRE_ASCENDING(AT(value), AT(range));
#undef AT
#define AT(field) offsetof(upsweep_scan_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(type), AT(kind), AT(op), AT(layout), AT(reverse),
                      AT(in_place), AT(gpu_count), AT(reproducible), AT(algorithm), AT(custom),
                      AT(has_output_type), AT(output_type), AT(byte_flags), AT(strided),
                      AT(line_carries), AT(monotone));
    REQUIRE(AT(custom) == 40);
    REQUIRE(AT(monotone) == AT(custom) + pointer + 20);
#undef AT
#define AT(field) offsetof(upsweep_scan_arguments, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(axis), AT(shape), AT(rank), AT(resets), AT(reset_count),
                      AT(input), AT(output), AT(count), AT(scratch), AT(initial), AT(total),
                      AT(gpu_count), AT(heads), AT(input_strides), AT(output_strides));
    REQUIRE(AT(heads) == 160 + 6 * pointer);
    REQUIRE(AT(output_strides) == AT(heads) + 24 + pointer);
#undef AT
#define AT(field) offsetof(upsweep_reduce_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(type), AT(op), AT(gpu_count), AT(custom),
                      AT(has_output_type), AT(output_type), AT(layout), AT(strided));
    REQUIRE(AT(custom) == 16);
    REQUIRE(AT(strided) == AT(custom) + pointer + 12);
#undef AT
#define AT(field) offsetof(upsweep_reduce_arguments, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(input), AT(output), AT(count), AT(scratch), AT(initial),
                      AT(gpu_count), AT(shape), AT(rank), AT(axis), AT(input_strides),
                      AT(output_strides), AT(segments), AT(indices));
    REQUIRE(AT(gpu_count) == input + 104 + 2 * pointer);
    REQUIRE(AT(indices) == AT(gpu_count) + 64 + 4 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_compact_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(type), AT(keep), AT(element_words), AT(gpu_count),
                      AT(algorithm), AT(byte_flags), AT(indices));
    REQUIRE(AT(algorithm) == 20);
    REQUIRE(AT(indices) == AT(algorithm) + 8);
#undef AT
#define AT(field) offsetof(upsweep_compact_arguments, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(input), AT(output), AT(count), AT(scratch),
                      AT(kept_count), AT(flags), AT(operand), AT(gpu_count), AT(indices),
                      AT(has_capacity), AT(capacity));
    REQUIRE(AT(gpu_count) == input + 128 + 2 * pointer);
    REQUIRE(AT(capacity) == AT(gpu_count) + 56);
#undef AT
#define AT(field) offsetof(upsweep_sort_options, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(type), AT(payload_words), AT(descending), AT(gpu_count),
                      AT(algorithm), AT(layout), AT(indices));
    REQUIRE(AT(algorithm) == 20);
    REQUIRE(AT(indices) == AT(algorithm) + 8);
#undef AT
#define AT(field) offsetof(upsweep_sort_arguments, field)
    REQUIRE_ASCENDING(AT(struct_size), AT(input), AT(output), AT(count), AT(scratch),
                      AT(payload_input), AT(payload_output), AT(low_bit), AT(high_bit),
                      AT(gpu_count), AT(shape), AT(rank), AT(segments), AT(indices));
    REQUIRE(AT(gpu_count) == input + 136);
    REQUIRE(AT(indices) == AT(gpu_count) + 56 + 2 * pointer);
#undef AT
#define AT(field) offsetof(upsweep_capabilities, field)
    REQUIRE_ASCENDING(AT(api), AT(max_binding_bytes), AT(max_invocations), AT(max_shared_bytes),
                      AT(max_storage_buffers), AT(max_workgroups), AT(offset_alignment),
                      AT(subgroup_size), AT(f64), AT(single_pass));
    REQUIRE(AT(single_pass) == AT(api) + 40);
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
    const int vulkan = strcmp(argv[1], "vulkan") == 0;
    attach(vulkan, 0);
    ask_the_device(argv[1]);
    scan_strided_bytes_with_carries();
    count_flags_between_byte_heads();
    ask_for_a_monotone_sum_in_reverse();
    reduce_strided_bytes();
    find_maxima_of_segments();
    index_byte_flags();
    sort_rows_and_segments();
    take_the_top_of_rows();
    size_a_dispatch_by_runs();
    detach();

    attach(vulkan, 1);
    run_a_chain();
    OK(vulkan ? upsweep_vulkan_release(encoder, serial) : upsweep_gl_abandon(device));
    REQUIRE(upsweep_encoder_barrier(encoder) != UPSWEEP_OK);
    detach();
    test_host_close();
    return 0;
}
