#pragma once

#include <string>

#include "kernel/built_kernel.hpp"
#include "kernel/element.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::internal {

/// Compiles an operation's kernels. After a failure it compiles nothing more, and gives kernels
/// that must not be dispatched. So a planner asks for all that it needs, and `status` is tested
/// once.
class KernelFactory {
public:
    explicit KernelFactory(const DeviceBackend& device) : device_(&device) {}

    [[nodiscard]] const DeviceBackend& device() const { return *device_; }
    [[nodiscard]] const DeviceProfile& profile() const { return device_->profile(); }
    [[nodiscard]] const Capabilities& limits() const { return profile().capabilities; }
    [[nodiscard]] const Tuning& tuning() const { return tuning_for(profile()); }
    [[nodiscard]] const Result<void>& status() const { return status_; }

    /// `name` is a kernel of shaders/catalog.cmake.
    KernelPtr make(const char* name, const Parameters& parameters, const RoleUses& roles);
    KernelPtr make(const char* name, const Element& element, const Parameters& parameters,
                   const RoleUses& roles);

private:
    KernelPtr make_variant(Span<Shader> shaders, std::string name, Parameters parameters,
                           const RoleUses& roles);

    const DeviceBackend* device_;
    Result<void> status_;
};

}  // namespace upsweep::internal
