#pragma once

#include <string>
#include <vector>

#include "kernel/built_kernel.hpp"
#include "kernel/element.hpp"
#include "upsweep/internal/parts.hpp"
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

    /// `pack` is one of `kernels`. A static host links those that its operations name here.
    KernelPtr make(const ShaderPack& pack, const Parameters& parameters,
                   const BindingUses& bindings);
    KernelPtr make(const ShaderPack& pack, const Element& element, Parameters parameters,
                   const BindingUses& bindings);
    Result<void> compile();

private:
    struct Order {
        const ShaderPack* pack;
        std::string variant;
        std::vector<std::uint32_t> specialization;
        std::shared_ptr<BuiltKernel> kernel;
    };

    [[nodiscard]] Result<OwnedShader> shader_of(const Order& order) const;

    const DeviceBackend* device_;
    std::vector<Order> orders_;
};

}  // namespace upsweep::internal
