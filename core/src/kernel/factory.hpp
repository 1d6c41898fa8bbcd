#pragma once

#include <string>
#include <vector>

#include "kernel/built_kernel.hpp"
#include "kernel/element.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::internal {

/// Collects an operation's kernels, which can be dispatched once `compile` has succeeded.
class KernelFactory {
public:
    explicit KernelFactory(const DeviceBackend& device) : device_(&device) {}

    [[nodiscard]] const DeviceBackend& device() const { return *device_; }
    [[nodiscard]] const DeviceProfile& profile() const { return device_->profile(); }
    [[nodiscard]] const Capabilities& limits() const { return profile().capabilities; }
    [[nodiscard]] const Tuning& tuning() const { return tuning_for(profile()); }

    /// `name` is a kernel of shaders/catalog.cmake.
    KernelPtr make(const char* name, const Parameters& parameters, const BindingUses& bindings);
    KernelPtr make(const char* name, const Element& element, const Parameters& parameters,
                   const BindingUses& bindings);
    Result<void> compile();

private:
    struct Order {
        Span<Shader> shaders;
        std::string variant;
        std::vector<std::uint32_t> specialization;
        std::shared_ptr<BuiltKernel> kernel;
    };

    KernelPtr make_variant(std::string name, const Element& element, Parameters parameters,
                           const BindingUses& bindings);

    const DeviceBackend* device_;
    std::vector<Order> orders_;
};

}  // namespace upsweep::internal
