#include "upsweep/internal/c_api.hpp"

#include "upsweep/vulkan.hpp"

namespace upsweep::vulkan {
namespace {

namespace c = internal::c;

Adapter adapter_of(const upsweep_vulkan_attach_info& given) {
    return {reinterpret_cast<PFN_vkGetInstanceProcAddr>(given.get_instance_proc_addr),
            given.instance, given.physical_device,
            given.api_version == 0 ? VK_API_VERSION_1_0 : given.api_version};
}

Result<void> recommend_to_c(const upsweep_vulkan_attach_info* given, std::uint32_t* bits) {
    if (bits == nullptr) {
        return c::null("features");
    }
    const auto copy = c::read("info", given);
    UPSWEEP_TRY(copy);
    const Result<Features> features = recommended_features(adapter_of(*copy));
    UPSWEEP_TRY(features);
    *bits = (features->f64 ? UPSWEEP_VULKAN_F64 : 0) |
            (features->subgroup_size_control ? UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL : 0) |
            (features->push_descriptors ? UPSWEEP_VULKAN_PUSH_DESCRIPTORS : 0);
    return {};
}

Result<Device> attach_from_c(const upsweep_vulkan_attach_info* given) {
    const auto copy = c::read("info", given);
    UPSWEEP_TRY(copy);
    AttachInfo info;
    UPSWEEP_TRY(c::apply_flags(copy->flags, 0, info));
    UPSWEEP_TRY(c::check_bits("features", copy->features,
                              UPSWEEP_VULKAN_F64 | UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL |
                                  UPSWEEP_VULKAN_PUSH_DESCRIPTORS));
    info.adapter = adapter_of(*copy);
    info.device = copy->device;
    info.features.f64 = (copy->features & UPSWEEP_VULKAN_F64) != 0;
    info.features.subgroup_size_control =
        (copy->features & UPSWEEP_VULKAN_SUBGROUP_SIZE_CONTROL) != 0;
    info.features.push_descriptors = (copy->features & UPSWEEP_VULKAN_PUSH_DESCRIPTORS) != 0;
    // The handle is a pointer on some platforms and an integer on others, and always 64 bits.
    std::memcpy(&info.pipeline_cache, &copy->pipeline_cache, sizeof(std::uint64_t));
    info.allocation_callbacks = copy->allocation_callbacks;
    return attach(info);
}

template <typename Use>
upsweep_status with_encoder(upsweep_encoder* handle, const Use& use) {
    if (handle == nullptr) {
        return c::report(c::null("encoder"));
    }
    if (internal::Access::backend(handle->get()).device().profile().capabilities.api !=
        Api::vulkan) {
        return c::report(internal::invalid("encoder", "belongs to a GL device"));
    }
    use(static_cast<Encoder&>(handle->get()));
    return UPSWEEP_OK;
}

}  // namespace
}  // namespace upsweep::vulkan

upsweep_status upsweep_vulkan_recommended_features(const upsweep_vulkan_attach_info* info,
                                                   uint32_t* features) {
    using namespace upsweep::vulkan;
    return c::report(recommend_to_c(info, features));
}

upsweep_status upsweep_vulkan_attach(const upsweep_vulkan_attach_info* info,
                                     upsweep_device** device) {
    using namespace upsweep::vulkan;
    return c::create<c::DeviceHandle<Device, Encoder>>("device", device,
                                                       [info] { return attach_from_c(info); });
}

upsweep_status upsweep_vulkan_begin(upsweep_encoder* encoder, VkCommandBuffer command_buffer,
                                    uint64_t serial) {
    using namespace upsweep::vulkan;
    return with_encoder(encoder, [&](Encoder& target) { target.begin(command_buffer, serial); });
}

upsweep_status upsweep_vulkan_release(upsweep_encoder* encoder, uint64_t completed_serial) {
    using namespace upsweep::vulkan;
    return with_encoder(encoder, [&](Encoder& target) { target.release(completed_serial); });
}
