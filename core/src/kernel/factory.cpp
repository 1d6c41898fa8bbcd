#include "kernel/factory.hpp"

#include <algorithm>
#include <map>
#include <string_view>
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

/// As shaders/catalog.cmake has it.
std::string variant_name(const ShaderPack& pack, std::string_view element, bool subgroups) {
    const std::string_view some_variant = pack.shaders[0].name;
    std::string name(some_variant.substr(0, some_variant.find('.')));
    return name.append(element.empty() ? "" : ".")
        .append(element)
        .append(subgroups ? ".subgroups" : "");
}

}  // namespace

KernelPtr KernelFactory::make(const ShaderPack& pack, const Parameters& parameters,
                              const BindingUses& bindings) {
    return make(pack, {"", nullptr, 0}, parameters, bindings);
}

KernelPtr KernelFactory::make(const ShaderPack& pack, const Element& element, Parameters parameters,
                              const BindingUses& bindings) {
    const Wiring wiring = wire(element.custom.applied_to(bindings), profile());
    parameters.quads = std::any_of(wiring.ports.begin(), wiring.ports.end(),
                                   [](const auto& port) { return port && port->quad_view; });
    parameters.cpu_driver = profile().device_class == DeviceClass::software;
    parameters.exact_halves = tuning().exact_halves;
    parameters.faulty_every = profile().faults.faulty_every;
    parameters.half_written = profile().faults.half_written;
    parameters.lane_stride = profile().faults.lane_stride;

    std::string name = variant_name(pack, element.name, parameters.subgroups());
    std::vector<std::uint32_t> values = by_constant_id(parameters);
    const auto same = std::find_if(orders_.begin(), orders_.end(), [&](const Order& order) {
        return order.variant == name && order.specialization == values &&
               order.kernel->wiring().ports == wiring.ports;
    });
    if (same != orders_.end()) {
        return same->kernel;
    }
    orders_.push_back(
        {element.custom_pack != nullptr ? element.custom_pack : &pack, std::move(name),
         std::move(values),
         std::make_shared<BuiltKernel>(parameters, wiring, element.words, element.custom.any())});
    return orders_.back().kernel;
}

Result<OwnedShader> KernelFactory::shader_of(const Order& order) const {
    const ShaderPack& pack = *order.pack;
    for (std::size_t index = 0; index < pack.shaders.size(); ++index) {
        if (order.variant == pack.shaders[index].name) {
            return profile().substitute_shader ? profile().substitute_shader(pack, index)
                                               : unpack(pack, index, limits().api);
        }
    }
    return invalid("shader", order.variant,
                   " is missing; was it built by this version of upsweep?");
}

Result<void> KernelFactory::compile() {
    // By variant. Requests point into it.
    std::map<std::string_view, Result<OwnedShader>> unpacked;
    std::vector<KernelRequest> requests;
    for (const Order& order : orders_) {
        if (unpacked.count(order.variant) == 0) {
            unpacked.emplace(order.variant, shader_of(order));
        }
        const Result<OwnedShader>& shader = unpacked.find(order.variant)->second;
        UPSWEEP_TRY(shader);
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
        requests.push_back({shader->view(),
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
