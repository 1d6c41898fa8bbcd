#include "fake_device.hpp"

#include <map>
#include <sstream>

#include "allocations.hpp"
#include "module_access.hpp"
#include "support/shaders.hpp"

namespace upsweep::test {
namespace {

using internal::Access;
using internal::DeviceProfile;

struct FakeKernel final : internal::KernelBackend {
    FakeKernel(const internal::DeviceBackend& owner, const internal::KernelRequest& request,
               std::size_t number)
        : KernelBackend(owner, request), index(number) {}
    std::size_t index;
};

internal::Parameters parameters_of(Span<std::uint32_t> values) {
    internal::Parameters parameters;
    internal::for_each_parameter(parameters, [&values](std::uint32_t id, auto& field) {
        field = static_cast<std::decay_t<decltype(field)>>(values[id]);
    });
    std::copy(values.begin() + internal::first_own_parameter, values.end(),
              parameters.own_values.begin());
    return parameters;
}

/// One copy for all kernels of a module, which outlives `create`.
Span<std::uint32_t> lasting(Span<std::uint32_t> spirv) {
    static std::map<std::string, std::vector<std::uint32_t>> modules;
    const std::string bytes(reinterpret_cast<const char*>(spirv.data()),
                            spirv.size() * sizeof spirv[0]);
    return modules.try_emplace(bytes, spirv.begin(), spirv.end()).first->second;
}

struct FakeBackend final : internal::DeviceBackend {
    using DeviceBackend::DeviceBackend;

    [[nodiscard]] Result<internal::Kernels> create_kernels(
        Span<internal::KernelRequest> requests) const override {
        internal::Kernels made;
        for (const internal::KernelRequest& request : requests) {
            const auto& [shader, options, wiring] = request;
            if (kernels.size() == most_kernels) {
                return Error{ErrorCode::out_of_memory, "kernel: no room"};
            }
            kernels.push_back({shader.name,
                               lasting(shader.spirv),
                               {options.specialization.begin(), options.specialization.end()},
                               parameters_of(options.specialization),
                               wiring.value_or(internal::Wiring{}),
                               options.subgroups});
            note_access(kernels.back());
            made.push_back(std::make_unique<FakeKernel>(*this, request, kernels.size() - 1));
        }
        return made;
    }

    mutable std::vector<KernelNote> kernels;
    std::size_t most_kernels = SIZE_MAX;
};

class NoteTaker final : public internal::EncoderBackend {
public:
    NoteTaker(const internal::DeviceBackend& owner, Notes& notes, std::size_t room)
        : EncoderBackend(owner), notes_(notes), room_(room) {}

    Result<void> open(const char* /*label*/, std::size_t dispatches) override {
        if (dispatches > room_) {
            return Error{ErrorCode::out_of_memory, "encoder: no room"};
        }
        const std::uint64_t before = bench::allocations_of_this_thread();
        notes_.steps.reserve(dispatches);
        notes_.own_allocations += bench::allocations_of_this_thread() - before;
        notes_.reserved += dispatches;
        ++notes_.opened;
        return {};
    }

    void dispatch(const internal::KernelBackend& kernel, const Dispatch& dispatch) override {
        Step step{static_cast<const FakeKernel&>(kernel).index, dispatch};
        for (std::uint32_t slot = 0; slot < kernel.bindings(); ++slot) {
            step.bound.at(slot) = kernel.range_at(dispatch, slot);
        }
        std::memcpy(step.constant_bytes.data(), dispatch.constants, dispatch.constant_bytes);
        step.barriers_before = std::exchange(notes_.barriers_after, 0);
        notes_.steps.push_back(step);
    }

    void barrier() override { ++notes_.barriers_after; }
    void close() override { ++notes_.closed; }

private:
    Notes& notes_;
    std::size_t room_;
};

FakeBackend& backend_of(const Device& device) {
    return static_cast<FakeBackend&>(Access::backend(device));
}

}  // namespace

Range range_of(const KernelNote& kernel, const Step& step, internal::Binding binding) {
    const std::uint32_t number = internal::number_of(binding);
    const auto port = kernel.wiring.ports.at(number).value_or(internal::Wiring::Port{max_bindings});
    const Range& slot = step.dispatch.buffers.at(port.slot);
    const std::uint64_t start =
        port.unit_bytes * std::to_integer<std::uint64_t>(step.constant_bytes.at(number));
    return {slot.buffer, slot.offset + start, slot.size - start};
}

DeviceProfile large_profile(internal::DeviceClass device_class) {
    DeviceProfile profile;
    profile.capabilities = {.name = "H100",
                            .max_invocations = 1024,
                            .max_shared_bytes = 48 << 10,
                            .max_storage_buffers = 16,
                            .max_workgroups = 65535,
                            .max_binding_bytes = UINT32_MAX,
                            .offset_alignment = 16,
                            .subgroup_size = 32,
                            .f64 = true,
                            .single_pass = true};
    profile.device_class = device_class;
    profile.multiprocessors = 132;
    profile.substitute_shader = cached_shader;
    return profile;
}

DeviceProfile minimal_profile(Api api) {
    DeviceProfile profile = large_profile(internal::DeviceClass::unknown);
    internal::lower_to_minimum_limits(profile.capabilities);
    profile.capabilities.subgroup_size = 0;
    profile.capabilities.api = api;
    profile.capabilities.single_pass = false;
    return profile;
}

std::string to_string(const DeviceProfile& profile) {
    const Capabilities& limits = profile.capabilities;
    std::ostringstream text;
    text << limits.name << (limits.api == Api::vulkan ? " on Vulkan" : " on GL") << ", class "
         << static_cast<int>(profile.device_class) << ", " << profile.multiprocessors
         << " multiprocessors, " << limits.max_invocations << " threads, "
         << limits.max_shared_bytes << " shared bytes, " << limits.max_storage_buffers
         << " buffers, " << limits.max_workgroups << " workgroups, bindings of "
         << limits.max_binding_bytes << " aligned to " << limits.offset_alignment << ", "
         << limits.subgroup_size << " lanes" << (limits.single_pass ? "" : ", no single pass");
    return text.str();
}

FakeDevice::FakeDevice(const DeviceProfile& profile)
    : device_(Access::wrap<Device>(std::make_unique<FakeBackend>(profile))) {}

const std::vector<KernelNote>& FakeDevice::kernels() const {
    return backend_of(device_).kernels;
}

void FakeDevice::limit_kernels(std::size_t most) {
    backend_of(device_).most_kernels = most;
}

Encoder FakeDevice::encoder(Notes& notes, std::size_t room) const {
    return Access::wrap<Encoder>(std::make_unique<NoteTaker>(backend_of(device_), notes, room));
}

}  // namespace upsweep::test
