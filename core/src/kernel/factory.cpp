#include "kernel/factory.hpp"

#include <algorithm>
#include <vector>

#include "drivers/compiling.hpp"
#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

std::vector<std::uint32_t> by_constant_id(const Parameters& parameters) {
    std::vector<std::uint32_t> values(first_own_parameter);
    for_each_parameter(parameters, [&values](std::uint32_t id, auto field) {
        values[id] = static_cast<std::uint32_t>(field);
    });
    values.insert(values.end(), parameters.own_values.begin(), parameters.own_values.end());
    return values;
}

}  // namespace

KernelPtr KernelFactory::make(const char* name, const Parameters& parameters,
                              const BindingUses& bindings) {
    return make_variant(name, {"", profile().shaders, 0}, parameters, bindings);
}

KernelPtr KernelFactory::make(const char* name, const Element& element,
                              const Parameters& parameters, const BindingUses& bindings) {
    return make_variant(std::string(name) + "." + element.name, element, parameters, bindings);
}

KernelPtr KernelFactory::make_variant(std::string name, const Element& element,
                                      Parameters parameters, const BindingUses& bindings) {
    const Wiring wiring = wire(element.custom.applied_to(bindings), profile());
    parameters.quads = std::any_of(wiring.ports.begin(), wiring.ports.end(),
                                   [](const auto& port) { return port && port->quad_view; });
    parameters.cpu_driver = profile().device_class == DeviceClass::software;
    parameters.exact_halves = tuning().exact_halves;
    parameters.faulty_every = profile().faults.faulty_every;
    parameters.half_written = profile().faults.half_written;
    parameters.lane_stride = profile().faults.lane_stride;

    name += parameters.subgroups() ? ".subgroups" : "";
    std::vector<std::uint32_t> values = by_constant_id(parameters);
    const auto same = std::find_if(orders_.begin(), orders_.end(), [&](const Order& order) {
        return order.variant == name && order.specialization == values &&
               order.kernel->wiring().ports == wiring.ports;
    });
    if (same != orders_.end()) {
        return same->kernel;
    }
    orders_.push_back(
        {element.shaders, std::move(name), std::move(values),
         std::make_shared<BuiltKernel>(parameters, wiring, element.words, element.custom.any())});
    return orders_.back().kernel;
}

Result<void> KernelFactory::compile() {
    std::vector<KernelRequest> requests;
    for (const Order& order : orders_) {
        const Shader* shader =
            std::find_if(order.shaders.begin(), order.shaders.end(),
                         [&order](const Shader& one) { return order.variant == one.name; });
        if (shader == order.shaders.end()) {
            return invalid("shader", order.variant,
                           " is missing; was it built by this version of upsweep?");
        }
        // The library's own bindings always fit.
        if (const std::uint32_t slots = order.kernel->wiring().slots();
            slots > profile().operation_bindings()) {
            return unsupported("custom", "its buffers and the call's ranges need ", slots,
                               " storage buffers, and operations have ",
                               profile().operation_bindings(), " on this device");
        }
        if (shader->operator_has_loops) {
            UPSWEEP_TRY(check_free_of(profile(), DriverFault::loop_cap, "custom"));
        }
        requests.push_back({*shader,
                            {order.specialization, order.kernel->parameters().subgroups()},
                            order.kernel->wiring()});
    }
    Result<Kernels> compiled = compile_kernels(*device_, requests);
    UPSWEEP_TRY(compiled);
    for (std::size_t i = 0; i < orders_.size(); ++i) {
        orders_[i].kernel->take(std::move((*compiled)[i]));
    }
    return {};
}

}  // namespace upsweep::internal
