#pragma once

#include <cstdint>
#include <vector>

#include "host.hpp"

namespace example {

inline constexpr std::uint32_t screen_size = 64;
inline constexpr std::uint32_t max_draws = 200;

/// It lies inside the screen.
struct Rectangle {
    VkRect2D area = {};
    /// Nearer rectangles have lower ones.
    std::uint8_t depth = 0;
};

/// What the occlusion queries should find, from a depth buffer on the CPU.
std::vector<std::uint64_t> visible_samples(const std::vector<Rectangle>& rectangles);

/// Draws rectangles that hide each other. Each frame in flight has a scene of its own.
class Scene {
public:
    explicit Scene(const Host& host);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene();

    /// Draws rectangle i inside query i of `queries()`.
    void draw(VkCommandBuffer commands, const std::vector<Rectangle>& rectangles) const;

    [[nodiscard]] VkQueryPool queries() const { return queries_; }

private:
    void create_depth_buffer(const Host& host);
    void create_render_pass();
    void create_pipeline();

    VkDevice device_;
    VkImage image_ = VK_NULL_HANDLE;
    VkDeviceMemory memory_ = VK_NULL_HANDLE;
    VkImageView view_ = VK_NULL_HANDLE;
    VkRenderPass pass_ = VK_NULL_HANDLE;
    VkFramebuffer framebuffer_ = VK_NULL_HANDLE;
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    VkQueryPool queries_ = VK_NULL_HANDLE;
};

}  // namespace example
