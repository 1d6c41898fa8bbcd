#include "kernel/factory.hpp"

#include <algorithm>
#include <vector>

#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

std::vector<std::uint32_t> by_constant_id(const Parameters& parameters) {
    std::vector<std::uint32_t> values;
    const auto set = [&values](std::size_t id, auto value) {
        values.resize(std::max(values.size(), id + 1));
        values[id] = static_cast<std::uint32_t>(value);
    };
#define UPSWEEP_NUMBER_PARAMETER(id, name, NAME, usual) set(id, parameters.name);
#define UPSWEEP_SWITCH_PARAMETER(id, name, NAME) set(id, parameters.name);
#define UPSWEEP_CHOICE_PARAMETER(id, name, NAME, Enum) set(id, parameters.name);
#include "interface/parameter_list.h"
    return values;
}

}  // namespace

KernelPtr KernelFactory::make(const char* name, const Parameters& parameters,
                              const RoleUses& roles) {
    return make_variant(profile().shaders, name, parameters, roles);
}

KernelPtr KernelFactory::make(const char* name, const Element& element,
                              const Parameters& parameters, const RoleUses& roles) {
    return make_variant(element.shaders, std::string(name) + "." + element.name, parameters, roles);
}

KernelPtr KernelFactory::make_variant(Span<Shader> shaders, std::string name, Parameters parameters,
                                      const RoleUses& roles) {
    const Wiring wiring = wire(roles, limits());
    parameters.quads = std::any_of(wiring.ports.begin(), wiring.ports.end(),
                                   [](const auto& port) { return port && port->quad_view; });
    parameters.cpu_driver = profile().device_class == DeviceClass::software;
    parameters.exact_halves = tuning().exact_halves;
    parameters.faulty_every = profile().faults.faulty_every;
    parameters.half_written = profile().faults.half_written;
    parameters.lane_stride = profile().faults.lane_stride;

    name += parameters.subgroups() ? ".subgroups" : "";
    const Shader* shader = std::find_if(shaders.begin(), shaders.end(),
                                        [&name](const Shader& one) { return name == one.name; });
    if (status_ && shader == shaders.end()) {
        status_ = invalid("shader", name, " is missing; was it built by this version of upsweep?");
    }
    std::unique_ptr<KernelBackend> compiled;
    if (status_) {
        const std::vector<std::uint32_t> values = by_constant_id(parameters);
        auto created = device_->create_kernel({*shader, {values, parameters.subgroups()}, wiring});
        if (created) {
            compiled = *std::move(created);
        } else {
            status_ = created.error();
        }
    }
    return std::make_shared<const BuiltKernel>(std::move(compiled), parameters, wiring);
}

}  // namespace upsweep::internal
