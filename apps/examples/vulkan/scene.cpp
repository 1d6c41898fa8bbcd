#include "scene.hpp"

#include <array>

#include <cover_screen.h>

namespace example {
namespace {

constexpr VkFormat depth_format = VK_FORMAT_D16_UNORM;
constexpr unsigned depth_levels = 256;

}  // namespace

std::vector<std::uint64_t> visible_samples(const std::vector<Rectangle>& rectangles) {
    std::vector<unsigned> depths(std::size_t{screen_size} * screen_size, depth_levels);
    std::vector<std::uint64_t> counts;
    for (const auto& [area, depth] : rectangles) {
        std::uint64_t& count = counts.emplace_back(0);
        for (std::size_t y = 0; y < area.extent.height; ++y) {
            for (std::size_t x = 0; x < area.extent.width; ++x) {
                unsigned& nearest = depths[(area.offset.y + y) * screen_size + area.offset.x + x];
                if (depth < nearest) {
                    nearest = depth;
                    ++count;
                }
            }
        }
    }
    return counts;
}

Scene::Scene(const Host& host) : device_(host.device) {
    create_depth_buffer(host);
    create_render_pass();
    create_pipeline();
    const VkQueryPoolCreateInfo queries = {VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO, nullptr, 0,
                                           VK_QUERY_TYPE_OCCLUSION, max_draws};
    check(vkCreateQueryPool(device_, &queries, nullptr, &queries_), "vkCreateQueryPool");
}

Scene::~Scene() {
    vkDestroyQueryPool(device_, queries_, nullptr);
    vkDestroyPipeline(device_, pipeline_, nullptr);
    vkDestroyPipelineLayout(device_, layout_, nullptr);
    vkDestroyFramebuffer(device_, framebuffer_, nullptr);
    vkDestroyRenderPass(device_, pass_, nullptr);
    vkDestroyImageView(device_, view_, nullptr);
    vkDestroyImage(device_, image_, nullptr);
    vkFreeMemory(device_, memory_, nullptr);
}

void Scene::create_depth_buffer(const Host& host) {
    VkImageCreateInfo image = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO};
    image.imageType = VK_IMAGE_TYPE_2D;
    image.format = depth_format;
    image.extent = {screen_size, screen_size, 1};
    image.mipLevels = 1;
    image.arrayLayers = 1;
    image.samples = VK_SAMPLE_COUNT_1_BIT;
    image.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    check(vkCreateImage(device_, &image, nullptr, &image_), "vkCreateImage");
    VkMemoryRequirements needs = {};
    vkGetImageMemoryRequirements(device_, image_, &needs);
    memory_ = host.allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    check(vkBindImageMemory(device_, image_, memory_, 0), "vkBindImageMemory");

    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO};
    view.image = image_;
    view.viewType = VK_IMAGE_VIEW_TYPE_2D;
    view.format = depth_format;
    view.subresourceRange = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1};
    check(vkCreateImageView(device_, &view, nullptr, &view_), "vkCreateImageView");
}

void Scene::create_render_pass() {
    VkAttachmentDescription depth = {};
    depth.format = depth_format;
    depth.samples = VK_SAMPLE_COUNT_1_BIT;
    depth.loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
    depth.storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    depth.stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    depth.stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE;
    depth.finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    const VkAttachmentReference reference = {0, depth.finalLayout};
    VkSubpassDescription subpass = {};
    subpass.pDepthStencilAttachment = &reference;
    const VkRenderPassCreateInfo pass = {
        VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 1, &depth, 1, &subpass};
    check(vkCreateRenderPass(device_, &pass, nullptr, &pass_), "vkCreateRenderPass");

    VkFramebufferCreateInfo framebuffer = {
        VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass_, 1, &view_};
    framebuffer.width = screen_size;
    framebuffer.height = screen_size;
    framebuffer.layers = 1;
    check(vkCreateFramebuffer(device_, &framebuffer, nullptr, &framebuffer_),
          "vkCreateFramebuffer");
}

void Scene::create_pipeline() {
    const VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
    check(vkCreatePipelineLayout(device_, &layout, nullptr, &layout_), "vkCreatePipelineLayout");
    const VkShaderModuleCreateInfo code = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                           sizeof(cover_screen), cover_screen};
    VkPipelineShaderStageCreateInfo stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO};
    stage.stage = VK_SHADER_STAGE_VERTEX_BIT;
    stage.pName = "main";
    check(vkCreateShaderModule(device_, &code, nullptr, &stage.module), "vkCreateShaderModule");

    const VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0,
        VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, nullptr, 1};
    VkPipelineRasterizationStateCreateInfo raster = {
        VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO};
    raster.lineWidth = 1.0F;
    const VkPipelineMultisampleStateCreateInfo samples = {
        VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0,
        VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        nullptr,
        0,
        VK_TRUE,
        VK_TRUE,
        VK_COMPARE_OP_LESS};
    const std::array states = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {
        VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0, 2, states.data()};

    VkGraphicsPipelineCreateInfo info = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO, nullptr, 0, 1, &stage, &input, &assembly};
    info.pViewportState = &viewport;
    info.pRasterizationState = &raster;
    info.pMultisampleState = &samples;
    info.pDepthStencilState = &depth;
    info.pDynamicState = &dynamic;
    info.layout = layout_;
    info.renderPass = pass_;
    check(vkCreateGraphicsPipelines(device_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_),
          "vkCreateGraphicsPipelines");
    vkDestroyShaderModule(device_, stage.module, nullptr);
}

void Scene::draw(VkCommandBuffer commands, const std::vector<Rectangle>& rectangles) const {
    if (rectangles.empty()) {
        return;
    }
    const auto count = static_cast<std::uint32_t>(rectangles.size());
    vkCmdResetQueryPool(commands, queries_, 0, count);
    VkClearValue far_plane = {};
    far_plane.depthStencil.depth = 1.0F;
    const VkRect2D screen = {{0, 0}, {screen_size, screen_size}};
    const VkRenderPassBeginInfo begin = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                         nullptr,
                                         pass_,
                                         framebuffer_,
                                         screen,
                                         1,
                                         &far_plane};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    for (std::uint32_t slot = 0; slot < count; ++slot) {
        const float depth = static_cast<float>(rectangles[slot].depth) / depth_levels;
        const VkViewport viewport = {0, 0, screen_size, screen_size, depth, depth};
        vkCmdSetViewport(commands, 0, 1, &viewport);
        vkCmdSetScissor(commands, 0, 1, &rectangles[slot].area);
        vkCmdBeginQuery(commands, queries_, slot, VK_QUERY_CONTROL_PRECISE_BIT);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndQuery(commands, queries_, slot);
    }
    vkCmdEndRenderPass(commands);
}

}  // namespace example
