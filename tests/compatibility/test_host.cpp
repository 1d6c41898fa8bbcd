#include "test_host.h"

#include <memory>
#include <vector>

#include "host_context.h"
#include "support/devices.hpp"
#include "support/results.hpp"
#include "upsweep_custom_xor_operator.h"
#include "verify/names.hpp"
#include "vulkan_native.hpp"

namespace {

using namespace upsweep;
using standalone::detail::VulkanDriver;
using test::must;

struct Host {
    standalone::Gpu gpu;
    std::vector<standalone::Buffer> buffers;
};

std::unique_ptr<Host> host;

VulkanDriver& vulkan_driver() {
    return static_cast<VulkanDriver&>(internal::Access::backend(host->gpu));
}

}  // namespace

void test_host_open(const char* api) {
    const Api chosen = verify::api_named(api);
    host = std::make_unique<Host>(
        Host{must(standalone::open(chosen, test::options_of({.api = chosen}))), {}});
}

void test_host_close() {
    host.reset();
}

test_vulkan test_host_vulkan() {
    const auto& handles = vulkan_driver().handles();
    return {handles.get_instance_proc_addr, handles.instance, handles.physical_device,
            handles.device};
}

upsweep_function test_host_gl_loader(const char* name) {
    return eglGetProcAddress(name);
}

upsweep_range test_host_upload(const void* data, uint64_t bytes) {
    const Range range = host->buffers.emplace_back(must(host->gpu.create_buffer(bytes))).range();
    if (data != nullptr) {
        must(host->gpu.write(range, data));
    }
    return {range.buffer, range.offset, range.size};
}

void test_host_download(upsweep_range range, void* data) {
    must(host->gpu.read({range.buffer, range.offset, range.size}, data));
}

void test_host_run(void (*record)(VkCommandBuffer commands, void* user), void* user) {
    const auto recording = [&](VkCommandBuffer commands) {
        record(commands, user);
        return Result<void>();
    };
    if (host->gpu.device().capabilities().api == Api::vulkan) {
        must(vulkan_driver().submit(recording, VK_NULL_HANDLE, VK_NULL_HANDLE));
    } else {
        must(host->gpu.run([&](Encoder&) { return recording(VK_NULL_HANDLE); }));
    }
}

const upsweep_operator* test_host_xor_operator() {
    return upsweep_custom_xor_operator();
}
