#include "upsweep/compute.hpp"

#include <algorithm>
#include <string>

#include "drivers/compiling.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep {
namespace {

using internal::invalid;
using internal::too_large;
using internal::unsupported;

Result<void> check_binding(const Capabilities& limits, const Range& range, std::uint32_t binding) {
    const auto name = [&] { return "buffers[" + std::to_string(binding) + "]"; };
    if (range.buffer == 0 || range.size == 0) {
        return invalid(name(), "is null or empty, and the shader has this binding");
    }
    if (range.offset % limits.offset_alignment != 0) {
        return invalid(name(), "offset ", range.offset, " is not a multiple of ",
                       limits.offset_alignment);
    }
    if (range.size > limits.max_binding_bytes) {
        return too_large(name(), range.size, " bytes are more than a binding's ",
                         limits.max_binding_bytes);
    }
    return {};
}

Result<void> check_workgroups(const Capabilities& limits, const Dispatch& dispatch) {
    if (dispatch.indirect.buffer == 0) {
        if (dispatch.indirect.size != 0) {
            return invalid("indirect", "is null, but has a size");
        }
        const std::uint32_t most =
            *std::max_element(dispatch.workgroups.begin(), dispatch.workgroups.end());
        if (most > limits.max_workgroups) {
            return too_large("workgroups", most, " is more than the device's ",
                             limits.max_workgroups);
        }
        return {};
    }
    if (!limits.indirect_dispatch) {
        return unsupported("indirect", "the host did not allow indirect dispatches");
    }
    if (dispatch.indirect.offset % 4 != 0 || dispatch.indirect.size < sizeof(dispatch.workgroups)) {
        return invalid("indirect", "needs 12 bytes at an offset that is a multiple of 4");
    }
    return {};
}

}  // namespace

Kernel::Kernel(std::unique_ptr<internal::KernelBackend> backend) : backend_(std::move(backend)) {}
Kernel::Kernel(Kernel&& other) noexcept = default;
Kernel& Kernel::operator=(Kernel&& other) noexcept = default;
Kernel::~Kernel() = default;

Result<Kernel> Kernel::create(const Device& device, const Shader& shader,
                              const KernelOptions& options) {
    const Capabilities& limits = device.capabilities();
    const std::uint32_t available = std::min(limits.max_storage_buffers, max_bindings);
    if (shader.bindings > available) {
        return unsupported("shader", shader.name, " needs ", shader.bindings,
                           " storage buffers, and the device has ", available);
    }
    if (options.subgroups && limits.subgroup_size == 0) {
        return unsupported("subgroups", "the device has none that are sure to be full");
    }
    const internal::KernelRequest request = {shader, options};
    auto kernels = internal::compile_kernels(internal::Access::backend(device), {&request, 1});
    UPSWEEP_TRY(kernels);
    return Kernel(std::move(kernels->front()));
}

Encoder::Encoder(std::unique_ptr<internal::EncoderBackend> backend)
    : backend_(std::move(backend)) {}
Encoder::Encoder(Encoder&& other) noexcept = default;
Encoder& Encoder::operator=(Encoder&& other) noexcept = default;
Encoder::~Encoder() = default;

Result<void> Encoder::dispatch(const Kernel& kernel, const Dispatch& dispatch) {
    const internal::KernelBackend& compiled = internal::Access::backend(kernel);
    if (&compiled.device() != &backend_->device()) {
        return invalid("kernel", "belongs to another device than the encoder");
    }
    const Capabilities& limits = backend_->device().profile().capabilities;
    for (std::uint32_t binding = 0; binding < compiled.bindings(); ++binding) {
        UPSWEEP_TRY(check_binding(limits, dispatch.buffers[binding], binding));
    }
    const std::size_t given_bytes = dispatch.constants == nullptr ? 0 : dispatch.constant_bytes;
    if (given_bytes != compiled.constant_bytes()) {
        return invalid("constants", given_bytes, " bytes were given, and the shader takes ",
                       compiled.constant_bytes());
    }
    UPSWEEP_TRY(check_workgroups(limits, dispatch));
    UPSWEEP_TRY(backend_->open("upsweep dispatch", 1));
    backend_->dispatch(compiled, dispatch);
    backend_->close();
    return {};
}

Result<void> Encoder::barrier() {
    UPSWEEP_TRY(backend_->open("upsweep barrier", 0));
    backend_->barrier();
    backend_->close();
    return {};
}

}  // namespace upsweep
