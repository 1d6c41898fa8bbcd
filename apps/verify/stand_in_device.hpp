#pragma once

#include <memory>

#include "upsweep/internal/backend.hpp"

namespace upsweep::verify {

/// Operations can be created and planned on it. It unpacks and compiles nothing.
class StandInDevice final : public internal::DeviceBackend {
public:
    explicit StandInDevice(internal::DeviceProfile given) : DeviceBackend(std::move(given)) {
        profile().substitute_shader = [](const internal::ShaderPack& pack, std::size_t index) {
            const Shader& entry = pack.shaders[index];
            return internal::OwnedShader{.name = entry.name,
                                         .operator_has_loops = entry.operator_has_loops};
        };
    }

    [[nodiscard]] Result<internal::Kernels> create_kernels(
        Span<internal::KernelRequest> requests) const override {
        internal::Kernels kernels;
        for (const internal::KernelRequest& request : requests) {
            kernels.push_back(std::make_unique<internal::KernelBackend>(*this, request));
        }
        return kernels;
    }
};

}  // namespace upsweep::verify
