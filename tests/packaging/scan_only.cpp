// All that a Vulkan host calls to scan. ./size links it, and nothing runs it.
#include <upsweep/vulkan.hpp>

int main() {
    const auto device = upsweep::vulkan::attach({});
    if (!device) {
        return 1;
    }
    const auto scan = upsweep::Scan::create(*device);
    upsweep::vulkan::Encoder encoder(*device);
    encoder.begin(VK_NULL_HANDLE, 0);
    return scan && scan->record(encoder, {}) ? 0 : 1;
}
