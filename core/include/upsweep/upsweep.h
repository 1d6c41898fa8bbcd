#ifndef UPSWEEP_UPSWEEP_H
#define UPSWEEP_UPSWEEP_H

/* The C API, in C99. It needs no Vulkan or GL header, and a host links only the backend whose
 * functions it calls. What may alias, what a call needs and what it refuses are as in the C++
 * header that each section names; these functions also refuse null pointers and unknown constants.
 * Fields have their C++ names. A list is a pointer and a length: `shape` and `rank`, `resets` and
 * `reset_count`, `buffers` and `buffer_count`. Strides that are NULL mean a dense tensor.
 *
 * A struct that starts with `struct_size` can grow. Zero it, set `struct_size` to its `sizeof`, and
 * fill in what you need: 0 is every field's default. A newer library takes an older struct, and an
 * older library takes a newer one unless a field that it does not know is set. No struct is needed
 * after the call that takes it.
 *
 * A function that creates a handle sets it to NULL when it fails. Destroying NULL does nothing.
 * All functions, and the GL loaders, have C's calling convention: cdecl on 32-bit Windows. */

#include <stddef.h>
#include <stdint.h>

#include "upsweep/version.h"

#ifdef __cplusplus
namespace upsweep {
struct CustomOperator;
}
typedef upsweep::CustomOperator upsweep_operator;
extern "C" {
#else
/* From `upsweep_add_operator()` or upsweep/compiler.h. */
typedef struct upsweep_operator upsweep_operator;
#endif

/* The UPSWEEP_VERSION_NUMBER of the library that is running: 1.2.3 is 10203. */
uint32_t upsweep_version(void);

/* Errors: result.hpp */

typedef int32_t upsweep_status;
enum {
    UPSWEEP_OK,
    UPSWEEP_ERROR_INVALID_ARGUMENT,
    UPSWEEP_ERROR_UNSUPPORTED,
    UPSWEEP_ERROR_TOO_LARGE,
    UPSWEEP_ERROR_OUT_OF_MEMORY,
    UPSWEEP_ERROR_DEVICE_LOST,
    UPSWEEP_ERROR_UNAVAILABLE,
    UPSWEEP_ERROR_FAILED
};

/* One line on this thread's last failure, valid until its next. Empty before the first. */
const char* upsweep_last_error(void);

/* Devices and encoders: device.hpp, compute.hpp */

typedef struct upsweep_device upsweep_device;
typedef struct upsweep_encoder upsweep_encoder;
typedef void (*upsweep_function)(void);

/* `buffer` is a GL buffer's name, or a `VkBuffer` cast to an integer. All 0 means "not given". */
typedef struct upsweep_range {
    uint64_t buffer;
    uint64_t offset;
    uint64_t size;
} upsweep_range;

/* The `flags` of both attach structs. */
enum {
    UPSWEEP_ATTACH_NO_SUBGROUPS = 1,
    UPSWEEP_ATTACH_NO_SINGLE_PASS = 2,
    UPSWEEP_ATTACH_DEBUG_LABELS = 4,
    /* GL only. */
    UPSWEEP_ATTACH_NO_STATE_RESTORE = 8
};

enum { UPSWEEP_API_VULKAN, UPSWEEP_API_GL, UPSWEEP_API_GLES };

typedef struct upsweep_capabilities {
    uint32_t struct_size;
    uint32_t api;
    uint64_t max_binding_bytes;
    uint32_t max_invocations;
    uint32_t max_shared_bytes;
    uint32_t max_storage_buffers;
    uint32_t max_workgroups;
    uint32_t offset_alignment;
    uint32_t subgroup_size;
    /* Each 0 or 1. */
    uint32_t f64;
    uint32_t single_pass;
    /* 1 if the host must record into command buffers that have had no render pass. */
    uint32_t needs_own_command_buffer;
    uint32_t reserved;
} upsweep_capabilities;

/* Set `struct_size` first. Fields that the library does not know become 0. */
upsweep_status upsweep_device_capabilities(const upsweep_device* device,
                                           upsweep_capabilities* capabilities);

/* Lives as long as the device. Empty for NULL. */
const char* upsweep_device_name(const upsweep_device* device);

/* After all that was made from the device. */
void upsweep_device_destroy(upsweep_device* device);

upsweep_status upsweep_encoder_create(const upsweep_device* device, upsweep_encoder** encoder);
upsweep_status upsweep_encoder_barrier(upsweep_encoder* encoder);
void upsweep_encoder_destroy(upsweep_encoder* encoder);

/* Vulkan: vulkan.hpp. These refuse a GL device's encoder. */

struct VkCommandBuffer_T;

enum {
    UPSWEEP_VULKAN_F64 = 1,
    UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL = 2,
    UPSWEEP_VULKAN_PUSH_DESCRIPTORS = 4
};

typedef struct upsweep_vulkan_attach_info {
    uint32_t struct_size;
    uint32_t flags;
    /* The instance's `VkApplicationInfo::apiVersion`. 0 is 1.0. */
    uint32_t api_version;
    /* The UPSWEEP_VULKAN_ bits that the host enabled on `device`. */
    uint32_t features;
    /* `vkGetInstanceProcAddr`, cast. */
    upsweep_function get_instance_proc_addr;
    struct VkInstance_T* instance;
    struct VkPhysicalDevice_T* physical_device;
    struct VkDevice_T* device;
    const struct VkAllocationCallbacks* allocation_callbacks;
    /* A `VkPipelineCache`, cast. */
    uint64_t pipeline_cache;
} upsweep_vulkan_attach_info;

/* Reads only the loader, the instance, its version and the physical device. */
upsweep_status upsweep_vulkan_recommended_features(const upsweep_vulkan_attach_info* info,
                                                   uint32_t* features);
upsweep_status upsweep_vulkan_attach(const upsweep_vulkan_attach_info* info,
                                     upsweep_device** device);
upsweep_status upsweep_vulkan_begin(upsweep_encoder* encoder,
                                    struct VkCommandBuffer_T* command_buffer, uint64_t serial);
upsweep_status upsweep_vulkan_release(upsweep_encoder* encoder, uint64_t completed_serial);

/* OpenGL and OpenGL ES: gl.hpp. These refuse a Vulkan device. */

typedef struct upsweep_gl_attach_info {
    uint32_t struct_size;
    uint32_t flags;
    upsweep_function (*get_proc_address)(const char* name);
    /* In place of `get_proc_address`. It is given `user`, and called only while attaching. */
    upsweep_function (*get_proc_address_with_user)(void* user, const char* name);
    void* user;
} upsweep_gl_attach_info;

upsweep_status upsweep_gl_attach(const upsweep_gl_attach_info* info, upsweep_device** device);
upsweep_status upsweep_gl_abandon(upsweep_device* device);

/* All operations: types.hpp. A switch is on unless it is 0. `max_count`, `max_segments` and
 * `scratch_size` give 0 for NULL. An `axis`, `k` or `segments.count` may always be 0. */

enum {
    UPSWEEP_TYPE_U32,
    UPSWEEP_TYPE_I32,
    UPSWEEP_TYPE_F32,
    UPSWEEP_TYPE_U64,
    UPSWEEP_TYPE_I64,
    UPSWEEP_TYPE_F64,
    UPSWEEP_TYPE_UVEC4,
    UPSWEEP_TYPE_IVEC4,
    UPSWEEP_TYPE_VEC4,
    UPSWEEP_TYPE_U8,
    UPSWEEP_TYPE_I8,
    UPSWEEP_TYPE_U16,
    UPSWEEP_TYPE_I16,
    UPSWEEP_TYPE_F16,
    UPSWEEP_TYPE_BF16,
    UPSWEEP_TYPE_FLAG
};
enum {
    UPSWEEP_OP_ADD,
    UPSWEEP_OP_MUL,
    UPSWEEP_OP_MIN,
    UPSWEEP_OP_MAX,
    UPSWEEP_OP_AFFINE2D,
    UPSWEEP_OP_ARGMIN,
    UPSWEEP_OP_ARGMAX
};
enum {
    UPSWEEP_LAYOUT_FLAT,
    UPSWEEP_LAYOUT_HEAD_FLAGS,
    UPSWEEP_LAYOUT_RESET_LIST,
    UPSWEEP_LAYOUT_TENSOR_AXIS,
    UPSWEEP_LAYOUT_SEGMENTS
};
enum {
    UPSWEEP_ALGORITHM_AUTOMATIC,
    UPSWEEP_ALGORITHM_SINGLE_PASS,
    UPSWEEP_ALGORITHM_MULTI_PASS,
    UPSWEEP_ALGORITHM_ONE_WORKGROUP
};

#define UPSWEEP_NO_INDEX UINT32_C(0xFFFFFFFF)

/* shader.hpp: the 32-bit words in an operator's `Value`, and in an input element. 0 for NULL. */
uint32_t upsweep_operator_words(const upsweep_operator* custom);
uint32_t upsweep_operator_input_words(const upsweep_operator* custom);

/* The bytes of one element on the CPU, which are not converted. All 0 means "not given". */
typedef struct upsweep_value {
    const void* data;
    size_t bytes;
} upsweep_value;

/* At most one of the two is given. */
typedef struct upsweep_initial {
    upsweep_value value;
    upsweep_range range;
} upsweep_initial;

typedef struct upsweep_segments {
    upsweep_range offsets;
    uint64_t count;
} upsweep_segments;

/* For a file's own `load`, `keep`, `key` and `store`. Item i of `buffers` goes to its binding i. */
typedef struct upsweep_custom_arguments {
    const upsweep_range* buffers;
    size_t buffer_count;
    upsweep_value constants;
} upsweep_custom_arguments;

/* Scan: scan.hpp */

typedef struct upsweep_scan upsweep_scan;

enum { UPSWEEP_KIND_INCLUSIVE, UPSWEEP_KIND_EXCLUSIVE };

typedef struct upsweep_scan_options {
    uint32_t struct_size;
    uint32_t type;
    uint32_t kind;
    uint32_t op;
    uint32_t layout;
    uint32_t reverse;
    uint32_t in_place;
    uint32_t gpu_count;
    uint32_t reproducible;
    uint32_t algorithm;
    const upsweep_operator* custom;
    /* `output_type` counts only with this switch. */
    uint32_t has_output_type;
    uint32_t output_type;
    uint32_t byte_flags;
    uint32_t strided;
    uint32_t line_carries;
    uint32_t monotone;
} upsweep_scan_options;

typedef struct upsweep_scan_arguments {
    uint32_t struct_size;
    int32_t axis;
    const uint64_t* shape;
    size_t rank;
    const uint64_t* resets;
    size_t reset_count;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    upsweep_initial initial;
    upsweep_range total;
    upsweep_range gpu_count;
    upsweep_range heads;
    /* Each is NULL, or has `rank` strides. */
    const int64_t* input_strides;
    const int64_t* output_strides;
    upsweep_segments segments;
    upsweep_custom_arguments custom;
} upsweep_scan_arguments;

upsweep_status upsweep_scan_create(const upsweep_device* device,
                                   const upsweep_scan_options* options, upsweep_scan** scan);
uint64_t upsweep_scan_max_count(const upsweep_scan* scan);
uint64_t upsweep_scan_max_segments(const upsweep_scan* scan);
uint64_t upsweep_scan_scratch_size(const upsweep_scan* scan, uint64_t count);
upsweep_status upsweep_scan_check(const upsweep_scan* scan,
                                  const upsweep_scan_arguments* arguments);
upsweep_status upsweep_scan_record(const upsweep_scan* scan, upsweep_encoder* encoder,
                                   const upsweep_scan_arguments* arguments);
void upsweep_scan_destroy(upsweep_scan* scan);

/* Reduce: reduce.hpp */

typedef struct upsweep_reduce upsweep_reduce;

typedef struct upsweep_reduce_options {
    uint32_t struct_size;
    uint32_t type;
    uint32_t op;
    uint32_t gpu_count;
    const upsweep_operator* custom;
    /* `output_type` counts only with this switch. */
    uint32_t has_output_type;
    uint32_t output_type;
    uint32_t layout;
    uint32_t strided;
} upsweep_reduce_options;

typedef struct upsweep_reduce_arguments {
    uint32_t struct_size;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    upsweep_initial initial;
    upsweep_range gpu_count;
    const uint64_t* shape;
    size_t rank;
    int64_t axis;
    /* NULL, or `rank` strides. */
    const int64_t* input_strides;
    /* NULL, or `rank` - 1 strides. */
    const int64_t* output_strides;
    upsweep_segments segments;
    upsweep_range indices;
    upsweep_custom_arguments custom;
} upsweep_reduce_arguments;

upsweep_status upsweep_reduce_create(const upsweep_device* device,
                                     const upsweep_reduce_options* options,
                                     upsweep_reduce** reduce);
uint64_t upsweep_reduce_max_count(const upsweep_reduce* reduce);
uint64_t upsweep_reduce_max_segments(const upsweep_reduce* reduce);
uint64_t upsweep_reduce_scratch_size(const upsweep_reduce* reduce, uint64_t count);
upsweep_status upsweep_reduce_check(const upsweep_reduce* reduce,
                                    const upsweep_reduce_arguments* arguments);
upsweep_status upsweep_reduce_record(const upsweep_reduce* reduce, upsweep_encoder* encoder,
                                     const upsweep_reduce_arguments* arguments);
void upsweep_reduce_destroy(upsweep_reduce* reduce);

/* Compact: compact.hpp */

typedef struct upsweep_compact upsweep_compact;

enum {
    UPSWEEP_KEEP_FLAGGED,
    UPSWEEP_KEEP_EQUAL,
    UPSWEEP_KEEP_NOT_EQUAL,
    UPSWEEP_KEEP_LESS,
    UPSWEEP_KEEP_GREATER_EQUAL,
    UPSWEEP_KEEP_GREATER,
    UPSWEEP_KEEP_LESS_EQUAL
};

typedef struct upsweep_compact_options {
    uint32_t struct_size;
    uint32_t type;
    uint32_t keep;
    /* 0 is 1. */
    uint32_t element_words;
    uint32_t gpu_count;
    uint32_t algorithm;
    uint32_t byte_flags;
    uint32_t indices;
    const upsweep_operator* custom;
    /* A switch, as wide as a pointer so that the struct ends in no padding. */
    size_t written_count;
} upsweep_compact_options;

typedef struct upsweep_compact_arguments {
    uint32_t struct_size;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    upsweep_range kept_count;
    upsweep_range flags;
    upsweep_value operand;
    upsweep_range gpu_count;
    upsweep_range indices;
    /* `capacity` counts only with this switch. */
    uint64_t has_capacity;
    uint64_t capacity;
    upsweep_range written_count;
    upsweep_custom_arguments custom;
} upsweep_compact_arguments;

upsweep_status upsweep_compact_create(const upsweep_device* device,
                                      const upsweep_compact_options* options,
                                      upsweep_compact** compact);
uint64_t upsweep_compact_max_count(const upsweep_compact* compact);
uint64_t upsweep_compact_scratch_size(const upsweep_compact* compact, uint64_t count);
upsweep_status upsweep_compact_check(const upsweep_compact* compact,
                                     const upsweep_compact_arguments* arguments);
upsweep_status upsweep_compact_record(const upsweep_compact* compact, upsweep_encoder* encoder,
                                      const upsweep_compact_arguments* arguments);
void upsweep_compact_destroy(upsweep_compact* compact);

/* Sort: sort.hpp */

typedef struct upsweep_sort upsweep_sort;

typedef struct upsweep_sort_options {
    uint32_t struct_size;
    uint32_t type;
    uint32_t payload_words;
    uint32_t descending;
    uint32_t gpu_count;
    uint32_t algorithm;
    uint32_t layout;
    uint32_t indices;
} upsweep_sort_options;

typedef struct upsweep_sort_arguments {
    uint32_t struct_size;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    upsweep_range payload_input;
    upsweep_range payload_output;
    /* Both 0 is the whole key. */
    uint32_t low_bit;
    uint32_t high_bit;
    upsweep_range gpu_count;
    const uint64_t* shape;
    size_t rank;
    upsweep_segments segments;
    upsweep_range indices;
} upsweep_sort_arguments;

upsweep_status upsweep_sort_create(const upsweep_device* device,
                                   const upsweep_sort_options* options, upsweep_sort** sort);
uint64_t upsweep_sort_max_count(const upsweep_sort* sort);
uint64_t upsweep_sort_max_segments(const upsweep_sort* sort);
uint64_t upsweep_sort_scratch_size(const upsweep_sort* sort, uint64_t count);
upsweep_status upsweep_sort_check(const upsweep_sort* sort,
                                  const upsweep_sort_arguments* arguments);
upsweep_status upsweep_sort_record(const upsweep_sort* sort, upsweep_encoder* encoder,
                                   const upsweep_sort_arguments* arguments);
void upsweep_sort_destroy(upsweep_sort* sort);

/* Top k: top_k.hpp */

typedef struct upsweep_top_k upsweep_top_k;

typedef struct upsweep_top_k_options {
    uint32_t struct_size;
    uint32_t type;
    uint32_t payload_words;
    uint32_t descending;
    uint32_t indices;
} upsweep_top_k_options;

typedef struct upsweep_top_k_arguments {
    uint32_t struct_size;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    uint64_t k;
    const uint64_t* shape;
    size_t rank;
    upsweep_range indices;
    upsweep_range payload_input;
    upsweep_range payload_output;
    /* Both 0 is the whole key. */
    uint32_t low_bit;
    uint32_t high_bit;
} upsweep_top_k_arguments;

upsweep_status upsweep_top_k_create(const upsweep_device* device,
                                    const upsweep_top_k_options* options, upsweep_top_k** top_k);
uint64_t upsweep_top_k_max_count(const upsweep_top_k* top_k);
uint64_t upsweep_top_k_scratch_size(const upsweep_top_k* top_k, uint64_t count);
/* For this `count`, `shape` and `k`. 0 for a struct that cannot be read. */
uint64_t upsweep_top_k_scratch_size_for(const upsweep_top_k* top_k,
                                        const upsweep_top_k_arguments* arguments);
upsweep_status upsweep_top_k_check(const upsweep_top_k* top_k,
                                   const upsweep_top_k_arguments* arguments);
upsweep_status upsweep_top_k_record(const upsweep_top_k* top_k, upsweep_encoder* encoder,
                                    const upsweep_top_k_arguments* arguments);
void upsweep_top_k_destroy(upsweep_top_k* top_k);

/* Runs of keys: key_runs.hpp */

typedef struct upsweep_key_runs upsweep_key_runs;

typedef struct upsweep_key_runs_options {
    uint32_t struct_size;
    uint32_t type;
    uint32_t gpu_count;
    uint32_t algorithm;
} upsweep_key_runs_options;

typedef struct upsweep_key_runs_arguments {
    uint32_t struct_size;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    upsweep_range run_count;
    upsweep_range offsets;
    /* Both 0 is the whole key. */
    uint32_t low_bit;
    uint32_t high_bit;
    upsweep_range gpu_count;
} upsweep_key_runs_arguments;

upsweep_status upsweep_key_runs_create(const upsweep_device* device,
                                       const upsweep_key_runs_options* options,
                                       upsweep_key_runs** key_runs);
uint64_t upsweep_key_runs_max_count(const upsweep_key_runs* key_runs);
uint64_t upsweep_key_runs_scratch_size(const upsweep_key_runs* key_runs, uint64_t count);
upsweep_status upsweep_key_runs_check(const upsweep_key_runs* key_runs,
                                      const upsweep_key_runs_arguments* arguments);
upsweep_status upsweep_key_runs_record(const upsweep_key_runs* key_runs, upsweep_encoder* encoder,
                                       const upsweep_key_runs_arguments* arguments);
void upsweep_key_runs_destroy(upsweep_key_runs* key_runs);

/* Histogram: histogram.hpp */

typedef struct upsweep_histogram upsweep_histogram;

typedef struct upsweep_histogram_options {
    uint32_t struct_size;
    uint32_t bins;
    uint32_t type;
    uint32_t gpu_count;
    uint32_t offsets;
    const upsweep_operator* custom;
} upsweep_histogram_options;

typedef struct upsweep_histogram_arguments {
    uint32_t struct_size;
    upsweep_range input;
    upsweep_range output;
    uint64_t count;
    upsweep_range scratch;
    upsweep_range offsets;
    upsweep_range gpu_count;
    upsweep_custom_arguments custom;
} upsweep_histogram_arguments;

upsweep_status upsweep_histogram_create(const upsweep_device* device,
                                        const upsweep_histogram_options* options,
                                        upsweep_histogram** histogram);
uint64_t upsweep_histogram_max_count(const upsweep_histogram* histogram);
uint64_t upsweep_histogram_scratch_size(const upsweep_histogram* histogram, uint64_t count);
upsweep_status upsweep_histogram_check(const upsweep_histogram* histogram,
                                       const upsweep_histogram_arguments* arguments);
upsweep_status upsweep_histogram_record(const upsweep_histogram* histogram,
                                        upsweep_encoder* encoder,
                                        const upsweep_histogram_arguments* arguments);
void upsweep_histogram_destroy(upsweep_histogram* histogram);

/* Dispatch size: dispatch_size.hpp */

typedef struct upsweep_dispatch_size upsweep_dispatch_size;

typedef struct upsweep_dispatch_size_options {
    uint32_t struct_size;
    /* 0 is 1. */
    uint32_t items_per_workgroup;
} upsweep_dispatch_size_options;

typedef struct upsweep_dispatch_size_arguments {
    uint32_t struct_size;
    upsweep_range gpu_count;
    upsweep_range output;
    uint64_t count;
} upsweep_dispatch_size_arguments;

upsweep_status upsweep_dispatch_size_create(const upsweep_device* device,
                                            const upsweep_dispatch_size_options* options,
                                            upsweep_dispatch_size** dispatch_size);
uint64_t upsweep_dispatch_size_max_count(const upsweep_dispatch_size* dispatch_size);
uint64_t upsweep_dispatch_size_scratch_size(const upsweep_dispatch_size* dispatch_size,
                                            uint64_t count);
upsweep_status upsweep_dispatch_size_check(const upsweep_dispatch_size* dispatch_size,
                                           const upsweep_dispatch_size_arguments* arguments);
upsweep_status upsweep_dispatch_size_record(const upsweep_dispatch_size* dispatch_size,
                                            upsweep_encoder* encoder,
                                            const upsweep_dispatch_size_arguments* arguments);
void upsweep_dispatch_size_destroy(upsweep_dispatch_size* dispatch_size);

#ifdef __cplusplus
}
#endif

#endif
