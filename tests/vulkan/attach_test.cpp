#include <thread>

#include "host_fixture.hpp"
#include "upsweep/internal/backend.hpp"

namespace upsweep::test {
namespace {

class Attach : public HostFixture {};

TEST_F(Attach, RefusesANullHandleByName) {
    const auto without = [&](const std::function<void(vulkan::AttachInfo&)>& clear) {
        vulkan::AttachInfo info = spied_info();
        clear(info);
        return vulkan::attach(info);
    };
    constexpr ErrorCode invalid = ErrorCode::invalid_argument;
    EXPECT_TRUE(refused(without([](auto& info) { info.adapter.get_instance_proc_addr = nullptr; }),
                        invalid, "get_instance_proc_addr: is null"));
    EXPECT_TRUE(refused(without([](auto& info) { info.adapter.instance = nullptr; }), invalid,
                        "instance: is null"));
    EXPECT_TRUE(refused(without([](auto& info) { info.adapter.physical_device = nullptr; }),
                        invalid, "physical_device: is null"));
    EXPECT_TRUE(
        refused(without([](auto& info) { info.device = nullptr; }), invalid, "device: is null"));
    EXPECT_TRUE(refused(vulkan::recommended_features({}), invalid, "is null"));
}

TEST_F(Attach, NamesEachEntryPointThatTheLoaderLacks) {
    vulkan::AttachInfo info = spied_info();
    info.allow_indirect_dispatch = true;
    info.debug_labels = true;
    ASSERT_TRUE(vulkan::attach(info));
    const std::set<std::string> needed = spy.asked;
    ASSERT_TRUE(needed.contains("vkCmdDispatchIndirect"));
    for (const std::string& name : needed) {
        spy.withheld = {name};
        EXPECT_TRUE(refused(vulkan::attach(info), ErrorCode::invalid_argument, name));
    }
}

TEST_F(Attach, CompilesNothingAndAnOperationOnlyWhatItCanUse) {
    vulkan::AttachInfo info = spied_info();
    info.allow_subgroups = false;
    info.debug_labels = true;
    const vulkan::Device device = must(vulkan::attach(info));
    const vulkan::Encoder encoder(device);
    EXPECT_THAT(spy.distinct("vkCreate"),
                testing::ElementsAre("vkCreateDescriptorSetLayout", "vkCreatePipelineLayout"));

    std::vector<std::string> compiled;
    spy.replace<&vkSetDebugUtilsObjectNameEXT>([&](VkDevice /*device*/, auto* name) {
        compiled.emplace_back(name->pObjectName);
        return VK_SUCCESS;
    });
    const Scan scan = must(Scan::create(device));
    ASSERT_FALSE(compiled.empty());
    EXPECT_THAT(compiled,
                testing::Each(testing::Not(testing::ContainsRegex("sort|compact|f64|subgroups"))));
}

TEST_F(Attach, LetsAHostForbidSubgroupsAndTheSinglePass) {
    vulkan::AttachInfo info = spied_info();
    info.allow_subgroups = false;
    info.allow_single_pass = false;
    const vulkan::Device device = must(vulkan::attach(info));
    EXPECT_EQ(device.capabilities().subgroup_size, 0);
    EXPECT_TRUE(refused(Scan::create(device, {.algorithm = Algorithm::single_pass}),
                        ErrorCode::unsupported, "single"));
}

TEST_F(Attach, CompilesOnSeveralThreadsUnlessThatCanCrash) {
    for (const bool on_android : {false, true}) {
        std::set<std::thread::id> threads;
        spy.replace<&vkCreateComputePipelines>([&](auto... arguments) {
            threads.insert(std::this_thread::get_id());
            return vkCreateComputePipelines(arguments...);
        });
        const vulkan::Device device = must(vulkan::attach(spied_info()));
        internal::Access::backend(device).profile().driver.on_android = on_android;
        EXPECT_TRUE(Scan::create(device));
        EXPECT_EQ(threads.size() == 1, on_android);
    }
}

TEST_F(Attach, UsesTheHostsPipelineCache) {
    vulkan::AttachInfo info = spied_info();
    const VkPipelineCacheCreateInfo empty = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
    ASSERT_EQ(vkCreatePipelineCache(host().device, &empty, nullptr, &info.pipeline_cache),
              VK_SUCCESS);
    std::set<VkPipelineCache> used;
    const std::thread::id caller = std::this_thread::get_id();
    spy.replace<&vkCreateComputePipelines>([&](auto device, VkPipelineCache cache, auto... rest) {
        used.insert(cache);
        // The cache may be externally synchronized.
        EXPECT_EQ(std::this_thread::get_id(), caller);
        return vkCreateComputePipelines(device, cache, rest...);
    });
    const vulkan::Device device = must(vulkan::attach(info));
    EXPECT_TRUE(Scan::create(device));
    EXPECT_THAT(used, testing::ElementsAre(info.pipeline_cache));
    vkDestroyPipelineCache(host().device, info.pipeline_cache, nullptr);
}

}  // namespace
}  // namespace upsweep::test
