#include "adapter.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "entry_points.hpp"
#include "recognition.hpp"
#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/vulkan_objects.hpp"

namespace upsweep::internal {
namespace {

constexpr std::uint32_t mesa_vendor = 0x10005;
constexpr std::uint32_t swiftshader_vendor = 0x1AE0;
/// Older headers have no names for these.
constexpr std::uint32_t vulkan_1_2 = (1U << 22) | (2U << 12);
constexpr std::uint32_t vulkan_1_3 = (1U << 22) | (3U << 12);

struct AdapterFacts : AdapterNames {
    /// Zero before Vulkan 1.1.
    VkPhysicalDeviceSubgroupProperties subgroups = {};
    VkPhysicalDeviceSubgroupSizeControlPropertiesEXT size_control = {};
    /// Zero unless the adapter has VK_NV_shader_sm_builtins.
    VkPhysicalDeviceShaderSMBuiltinsPropertiesNV multiprocessors = {};
    /// The lower of the instance's and the device's.
    std::uint32_t api_version = 0;
    vulkan::Features offered;
};

/// The structs that `vkGetPhysicalDeviceProperties2` may be asked to fill.
struct OptionalProperties {
    bool size_control = false;
    bool multiprocessors = false;
    bool driver = false;
};

Result<void> check_handles(const vulkan::Adapter& adapter) {
    if (adapter.get_instance_proc_addr == nullptr) {
        return invalid("get_instance_proc_addr", "is null");
    }
    if (adapter.instance == VK_NULL_HANDLE) {
        return invalid("instance", "is null");
    }
    if (adapter.physical_device == VK_NULL_HANDLE) {
        return invalid("physical_device", "is null");
    }
    return {};
}

Result<void> query_chained(const vulkan::Adapter& adapter, OptionalProperties has,
                           AdapterFacts& facts) {
    EntryPointLoader<VkInstance> load(adapter.get_instance_proc_addr, adapter.instance);
    PFN_vkGetPhysicalDeviceProperties2 get_properties = nullptr;
    PFN_vkGetPhysicalDeviceFeatures2 get_features = nullptr;
    load(get_properties, "vkGetPhysicalDeviceProperties2");
    load(get_features, "vkGetPhysicalDeviceFeatures2");
    UPSWEEP_TRY(load.status());

    auto properties =
        vk_struct<VkPhysicalDeviceProperties2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2);
    properties.pNext = &facts.subgroups;
    facts.subgroups.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES;
    if (has.size_control) {
        facts.subgroups.pNext = &facts.size_control;
        facts.size_control.sType =
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES_EXT;
        auto control = vk_struct<VkPhysicalDeviceSubgroupSizeControlFeaturesEXT>(
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_FEATURES_EXT);
        auto features =
            vk_struct<VkPhysicalDeviceFeatures2>(VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
        features.pNext = &control;
        get_features(adapter.physical_device, &features);
        facts.offered.subgroup_size_control =
            control.subgroupSizeControl == VK_TRUE && control.computeFullSubgroups == VK_TRUE;
    }
    if (has.multiprocessors) {
        facts.multiprocessors.sType =
            VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV;
        facts.multiprocessors.pNext = std::exchange(properties.pNext, &facts.multiprocessors);
    }
    if (has.driver) {
        facts.driver.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES_KHR;
        facts.driver.pNext = std::exchange(properties.pNext, &facts.driver);
    }
    get_properties(adapter.physical_device, &properties);
    facts.driver.pNext = nullptr;
    facts.multiprocessors.pNext = nullptr;
    facts.subgroups.pNext = nullptr;
    return {};
}

Result<AdapterFacts> query(const vulkan::Adapter& adapter) {
    UPSWEEP_TRY(check_handles(adapter));
    EntryPointLoader<VkInstance> load(adapter.get_instance_proc_addr, adapter.instance);
    PFN_vkGetPhysicalDeviceProperties get_properties = nullptr;
    PFN_vkGetPhysicalDeviceFeatures get_features = nullptr;
    PFN_vkEnumerateDeviceExtensionProperties get_extensions = nullptr;
    load(get_properties, "vkGetPhysicalDeviceProperties");
    load(get_features, "vkGetPhysicalDeviceFeatures");
    load(get_extensions, "vkEnumerateDeviceExtensionProperties");
    UPSWEEP_TRY(load.status());

    AdapterFacts facts;
    get_properties(adapter.physical_device, &facts.properties);
    facts.api_version = std::min(adapter.api_version, facts.properties.apiVersion);
    VkPhysicalDeviceFeatures features = {};
    get_features(adapter.physical_device, &features);
    facts.offered.f64 = features.shaderFloat64 == VK_TRUE;

    OptionalProperties has;
    has.size_control = facts.api_version >= vulkan_1_3;
    has.driver = facts.api_version >= vulkan_1_2;
    for (const auto& extension :
         enumerate<VkExtensionProperties>(get_extensions, adapter.physical_device, nullptr)) {
        const std::string_view name = extension.extensionName;
        has.size_control |= name == VK_EXT_SUBGROUP_SIZE_CONTROL_EXTENSION_NAME;
        has.multiprocessors |= name == VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME;
        has.driver |= name == VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME;
        facts.portability_subset |= name == "VK_KHR_portability_subset";
        facts.offered.push_descriptors |= name == VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
    }
    if (facts.api_version >= VK_API_VERSION_1_1) {
        UPSWEEP_TRY(query_chained(adapter, has, facts));
    }
    return facts;
}

Result<void> check_offered(const vulkan::Features& enabled, const vulkan::Features& offered) {
    const char* const cause = "the adapter does not offer it at this api_version";
    if (enabled.f64 && !offered.f64) {
        return unsupported("features.f64", cause);
    }
    if (enabled.subgroup_size_control && !offered.subgroup_size_control) {
        return unsupported("features.subgroup_size_control", cause);
    }
    if (enabled.push_descriptors && !offered.push_descriptors) {
        return unsupported("features.push_descriptors", cause);
    }
    return {};
}

/// MoltenVK offers 4 to 32 lanes on Apple's GPUs, and no way to choose, but they always have 32.
bool has_fixed_subgroup_size(DeviceClass device_class, const AdapterFacts& facts) {
    const std::uint32_t vendor = facts.properties.vendorID;
    return device_class == DeviceClass::nvidia ||
           (device_class == DeviceClass::apple && facts.subgroups.subgroupSize == 32) ||
           (device_class == DeviceClass::software &&
            (vendor == mesa_vendor || vendor == swiftshader_vendor));
}

bool has_usable_subgroups(const VkPhysicalDeviceSubgroupProperties& subgroups) {
    constexpr VkSubgroupFeatureFlags needed =
        VK_SUBGROUP_FEATURE_BASIC_BIT | VK_SUBGROUP_FEATURE_BALLOT_BIT |
        VK_SUBGROUP_FEATURE_SHUFFLE_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT;
    return (subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
           (subgroups.supportedOperations & needed) == needed && subgroups.subgroupSize >= 4;
}

/// Elsewhere a subgroup may have fewer live lanes than the device reports.
void use_subgroups_if_full(const AdapterFacts& facts, bool size_control, AdapterProfile& adapter) {
    Capabilities& capabilities = adapter.profile.capabilities;
    const auto& sizes = facts.size_control;
    if (size_control && sizes.minSubgroupSize == sizes.maxSubgroupSize) {
        // Naming the only size would gain nothing, and would cap the subgroups in a workgroup.
        adapter.subgroup_request = SubgroupRequest::full;
        capabilities.subgroup_size = facts.subgroups.subgroupSize;
    } else if (size_control &&
               (sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0) {
        const std::uint32_t preferred =
            has_fault(adapter.profile, DriverFault::wide_subgroups_spill) ? 16 : 32;
        const std::uint32_t size =
            std::clamp(preferred, sizes.minSubgroupSize, sizes.maxSubgroupSize);
        adapter.subgroup_request = SubgroupRequest::full_and_size;
        capabilities.subgroup_size = size;
        capabilities.max_invocations = static_cast<std::uint32_t>(
            std::min<std::uint64_t>(capabilities.max_invocations,
                                    std::uint64_t{size} * sizes.maxComputeWorkgroupSubgroups));
    } else if (has_fixed_subgroup_size(adapter.profile.device_class, facts)) {
        capabilities.subgroup_size = facts.subgroups.subgroupSize;
    }
}

Capabilities limits_of(const VkPhysicalDeviceProperties& properties) {
    const VkPhysicalDeviceLimits& limits = properties.limits;
    Capabilities capabilities;
    capabilities.api = Api::vulkan;
    capabilities.name = properties.deviceName;
    capabilities.max_invocations =
        std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]);
    capabilities.max_shared_bytes = limits.maxComputeSharedMemorySize;
    capabilities.max_storage_buffers =
        std::min({limits.maxPerStageDescriptorStorageBuffers, limits.maxDescriptorSetStorageBuffers,
                  limits.maxPerStageResources});
    capabilities.max_workgroups = *std::min_element(std::begin(limits.maxComputeWorkGroupCount),
                                                    std::end(limits.maxComputeWorkGroupCount));
    capabilities.max_binding_bytes = limits.maxStorageBufferRange & ~3U;
    capabilities.offset_alignment =
        std::max(static_cast<std::uint32_t>(limits.minStorageBufferOffsetAlignment), 4U);
    return capabilities;
}

}  // namespace

Result<AdapterProfile> profile_adapter(const vulkan::AttachInfo& info) {
    const auto facts = query(info.adapter);
    UPSWEEP_TRY(facts);
    UPSWEEP_TRY(check_offered(info.features, facts->offered));

    AdapterProfile adapter;
    adapter.profile = recognise(*facts);
    UPSWEEP_TRY(check_free_of(adapter.profile, DriverFault::unusable, "physical_device"));
    if (info.features.push_descriptors) {
        UPSWEEP_TRY(check_free_of(adapter.profile, DriverFault::broken_push_descriptors,
                                  "features.push_descriptors"));
    }
    adapter.profile.multiprocessors = facts->multiprocessors.shaderSMCount;
    adapter.subgroup_operations = facts->subgroups.supportedOperations;
    Capabilities& capabilities = adapter.profile.capabilities;
    capabilities = limits_of(facts->properties);
    capabilities.f64 = info.features.f64;
    capabilities.single_pass = info.allow_single_pass;
    capabilities.indirect_dispatch = info.allow_indirect_dispatch;
    if (info.allow_subgroups && has_usable_subgroups(facts->subgroups)) {
        use_subgroups_if_full(*facts, info.features.subgroup_size_control, adapter);
    }
    apply_remedies(adapter.profile);
    return adapter;
}

}  // namespace upsweep::internal

namespace upsweep::vulkan {

Result<Features> recommended_features(const Adapter& adapter) {
    using internal::DriverFault;
    const auto facts = internal::query(adapter);
    UPSWEEP_TRY(facts);
    const internal::DeviceProfile device = internal::recognise(*facts);
    Features features = facts->offered;
    features.subgroup_size_control &= internal::has_usable_subgroups(facts->subgroups) &&
                                      !has_fault(device, DriverFault::bad_subgroups);
    // On 1.0 the extension needs an instance extension, and we cannot see those.
    features.push_descriptors &= facts->api_version >= VK_API_VERSION_1_1;
    features.push_descriptors &= !has_fault(device, DriverFault::broken_push_descriptors) &&
                                 !has_fault(device, DriverFault::poor_push_descriptors);
    return features;
}

}  // namespace upsweep::vulkan
