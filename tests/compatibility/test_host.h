#pragma once

/* A host's own device and buffers, for programs in C and C++. A failure throws. */

#include <stddef.h>
#include <stdint.h>

#include <vulkan/vulkan_core.h>

#include <upsweep/upsweep.h>

#ifdef __cplusplus
extern "C" {
#endif

struct test_vulkan {
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
};

/* Opens "vulkan", "gl" or "gles" for the functions below. A GL context becomes current. */
void test_host_open(const char* api);
void test_host_close(void);

struct test_vulkan test_host_vulkan(void);
upsweep_function test_host_gl_loader(const char* name);

/* `data` may be null. The buffer lives until the host is closed. */
upsweep_range test_host_upload(const void* data, uint64_t bytes);
void test_host_download(upsweep_range range, void* data);

/* Runs what `record` records, and waits. On GL the command buffer is null. */
void test_host_run(void (*record)(VkCommandBuffer commands, void* user), void* user);

/* `xor_operator()`, for C. */
const upsweep_operator* test_host_xor_operator(void);

#ifdef __cplusplus
}
#endif
