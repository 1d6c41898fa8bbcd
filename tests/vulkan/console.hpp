#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "host_fixture.hpp"
// After the loader's header.
#include "counter_pass.hpp"

namespace upsweep::test {

/// A console's sample counter, beside an emulator of it that uses the recipe and is built as
/// yuzu's is. Slots come from banks, which are recycled once no query holds them. The current query
/// holds all slots since the last reset or sync, and a report is a copy of it, so reports overlap.
///
/// A bank is a buffer that poses as a query pool, so that a slot can have any count.
class Console {
public:
    static constexpr std::uint32_t bank_slots = 256;

    struct Reports {
        std::vector<std::uint64_t> emulated;
        std::vector<std::uint64_t> real;
    };

    Console(const example::Host& host, const vulkan::AttachInfo& info);

    void draw(std::uint64_t samples);
    void reset();
    void report();
    /// Conditional rendering, with a false predicate, until `finish`.
    void begin_condition();

    /// Records a batch, and the copies of its reports to the game's memory.
    example::Batch sync() { return sync(condition_); }
    /// Tells the recipe that this is the active condition.
    example::Batch sync(const example::Condition& active);

    /// Runs what was recorded, and gives the reports that were synced since the last time.
    Reports finish();

private:
    struct Bank {
        explicit Bank(const example::Host& host);
        [[nodiscard]] VkQueryPool pool() const;

        example::Buffer counts;
        std::uint32_t used = 0;
    };
    /// The banks that it holds.
    using Query = std::vector<std::shared_ptr<Bank>>;

    void open_bank();
    void begin_commands();
    void expect_banks_held(const example::Batch& batch) const;

    const example::Host& host_;
    VolkDeviceTable functions_;
    vulkan::Device device_;
    Scan scan_;
    vulkan::Encoder encoder_;
    example::CounterLog log_;

    example::Buffer counter_;
    example::Buffer slots_;
    example::Buffer sums_;
    example::Buffer memory_;
    example::Buffer predicate_;
    example::Commands commands_;
    VkCommandBuffer recording_ = VK_NULL_HANDLE;
    example::Condition condition_;

    /// The one that is being filled is last.
    std::deque<std::shared_ptr<Bank>> banks_;
    Query current_query_;
    std::vector<Query> queries_in_flight_;
    std::vector<VkBufferCopy> pending_reports_;

    std::uint64_t real_counter_ = 0;
    std::vector<std::uint64_t> real_reports_;
};

}  // namespace upsweep::test
