#include <upsweep/vulkan.hpp>

#include "bare_vulkan.hpp"
#include "last_odd.hpp"
#include "workload.hpp"

int main() {
    const upsweep::vulkan::AttachInfo host = make_device();
    void* words = nullptr;
    VkBuffer buffer = make_mapped_buffer(host, Workload::buffer_bytes, &words);
    VkCommandBuffer commands = begin_commands(host.device);

    const auto device = must(upsweep::vulkan::attach(host));
    const Workload workload(*device, last_odd());
    upsweep::vulkan::Encoder encoder(*device);
    encoder.begin(commands, 1);
    (void)must(workload.record(encoder, upsweep::vulkan::range(buffer, 0, Workload::buffer_bytes)));

    submit_and_wait(host.device, commands);
    return Workload::check("vulkan_host", static_cast<const std::uint32_t*>(words));
}
