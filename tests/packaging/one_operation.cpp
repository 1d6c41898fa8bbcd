// All that a host calls for one operation. ./size links it, and nothing runs it.
#ifdef ON_GL
#include <upsweep/gl.hpp>
namespace api = upsweep::gl;
#else
#include <upsweep/vulkan.hpp>
namespace api = upsweep::vulkan;
#endif

#ifndef OPERATION
#define OPERATION Scan
#endif

int main() {
    const auto device = api::attach({});
    if (!device) {
        return 1;
    }
    const auto operation = upsweep::OPERATION::create(*device, {});
    api::Encoder encoder(*device);
    return operation && operation->record(encoder, {}) ? 0 : 1;
}
