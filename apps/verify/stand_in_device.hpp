#pragma once

#include <memory>

#include "upsweep/internal/backend.hpp"

namespace upsweep::verify {

/// Operations can be created and planned on it. It compiles nothing.
class StandInDevice final : public internal::DeviceBackend {
public:
    using DeviceBackend::DeviceBackend;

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
