#include <cstdlib>
#include <cstring>
#include <mutex>
#include <optional>
#include <utility>

#include "count_to.hpp"
#include "host_fixture.hpp"
#include "support/devices.hpp"

namespace upsweep::test {
namespace {

class Coexistence : public HostFixture {};

TEST_F(Coexistence, NeitherCallsNorChangesTheHostsGlobalVariables) {
    const PFN_vkCmdDispatch trap = [](VkCommandBuffer, std::uint32_t, std::uint32_t,
                                      std::uint32_t) {
        ADD_FAILURE() << "the host's vkCmdDispatch was called";
    };
    const PFN_vkCmdDispatch saved = std::exchange(vkCmdDispatch, trap);
    standalone::Gpu attached = attach_gpu(host(), attach_info(host()));
    standalone::Gpu own = must(standalone::open(Api::vulkan, options_of({})));
    for (standalone::Gpu* gpu : {&attached, &own}) {
        EXPECT_THAT(must(gpu->inclusive_scan<int>({1, 2, 3})), testing::ElementsAre(1, 3, 6));
    }
    EXPECT_EQ(std::exchange(vkCmdDispatch, saved), trap);
    EXPECT_EQ(volkGetLoadedInstance(), host().instance);
}

TEST_F(Coexistence, OfTwoDevicesKeepsThemApart) {
    const auto other_host = bare_vulkan_1_0_host();
    standalone::Gpu first = attach_gpu(host(), attach_info(host()));
    const Scan first_scan = must(Scan::create(first.device()));
    const Sum first_sum(host(), first_scan, many);
    {
        standalone::Gpu second = attach_gpu(*other_host, attach_info(*other_host));
        const Scan second_scan = must(Scan::create(second.device()));
        const Sum second_sum(*other_host, second_scan, many / 2);
        must(first.run([&](Encoder& outer) {
            must(second.run([&](Encoder& inner) {
                EXPECT_TRUE(refused(first_scan.record(inner, second_sum.arguments()),
                                    ErrorCode::invalid_argument, "another device"));
                return second_scan.record(inner, second_sum.arguments());
            }));
            return first_scan.record(outer, first_sum.arguments());
        }));
        EXPECT_TRUE(second_sum.is_right());
    }
    EXPECT_TRUE(first_sum.is_right());
}

/// A host's allocator, which knows its live blocks.
class Allocator {
public:
    VkAllocationCallbacks callbacks() {
        return {
            this,
            [](void* self, std::size_t bytes, std::size_t alignment, VkSystemAllocationScope) {
                return static_cast<Allocator*>(self)->resize(nullptr, bytes, alignment);
            },
            [](void* self, void* block, std::size_t bytes, std::size_t alignment,
               VkSystemAllocationScope) {
                return static_cast<Allocator*>(self)->resize(block, bytes, alignment);
            },
            [](void* self, void* block) { static_cast<Allocator*>(self)->resize(block, 0, 1); }};
    }

    [[nodiscard]] std::size_t live_blocks() const { return blocks_.size(); }

private:
    void* resize(void* old, std::size_t bytes, std::size_t alignment) {
        const std::lock_guard lock(mutex_);
        void* block = nullptr;
        if (bytes != 0) {
            alignment = std::max(alignment, sizeof(void*));
            block = std::aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
            blocks_[block] = bytes;
            if (old != nullptr) {
                std::memcpy(block, old, std::min(bytes, blocks_.at(old)));
            }
        }
        blocks_.erase(old);
        std::free(old);
        return block;
    }

    std::mutex mutex_;
    std::map<void*, std::size_t> blocks_;
};

TEST_F(Coexistence, WithTheHostsAllocatorLeavesNothingAfterManyLives) {
    Allocator allocator;
    for (int life = 0; life < 20; ++life) {
        {
            VkAllocationCallbacks callbacks = allocator.callbacks();
            vulkan::AttachInfo info = spied_info();
            info.allocation_callbacks = &callbacks;
            const vulkan::Device attached = must(vulkan::attach(info));
            callbacks = {};
            const Kernel kernel = must(Kernel::create(attached, count_to()));
            vulkan::Encoder encoder(attached);
            const example::Buffer result(host(), 4);
            example::Commands commands(host());
            encoder.begin(commands.begin(), 0);
            must(encoder.dispatch(
                kernel, {.buffers = {result.range()}, .constants = &life, .constant_bytes = 4}));
            EXPECT_GT(allocator.live_blocks(), 0);
        }
        EXPECT_EQ(allocator.live_blocks(), 0);
        EXPECT_EQ(spy.live_objects, 0);
    }
    EXPECT_EQ(spy.calls_without_callbacks, 0);
}

TEST_F(Coexistence, WithAHostThatMovesItsObjectsKeepsThemValid) {
    std::optional<vulkan::Device> later;
    vulkan::Device device = must(vulkan::attach(spied_info()));
    const Scan scan = must(Scan::create(device));
    vulkan::Encoder encoder(device);
    later = std::move(device);
    vulkan::Encoder moved = std::move(encoder);
    const Sum sum(host(), scan, 10);
    run_commands(host(), [&](VkCommandBuffer commands) {
        moved.begin(commands, 0);
        must(scan.record(moved, sum.arguments()));
    });
    EXPECT_TRUE(sum.is_right());
}

}  // namespace
}  // namespace upsweep::test
