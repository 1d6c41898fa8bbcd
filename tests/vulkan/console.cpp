#include "console.hpp"

#include <algorithm>

namespace upsweep::test {
namespace {

using example::slot_bytes;

constexpr std::size_t most_batch_bytes = 200'000 * slot_bytes;
constexpr VkBufferUsageFlags copied_storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT;

VKAPI_ATTR void VKAPI_CALL copy_from_bank(VkCommandBuffer commands, VkQueryPool pool,
                                          std::uint32_t first, std::uint32_t count, VkBuffer slots,
                                          VkDeviceSize offset, VkDeviceSize stride,
                                          VkQueryResultFlags flags) {
    EXPECT_EQ(stride, slot_bytes);
    EXPECT_EQ(flags, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
    const VkBufferCopy region = {first * slot_bytes, offset, count * slot_bytes};
    vkCmdCopyBuffer(commands, reinterpret_cast<VkBuffer>(pool), slots, 1, &region);
}

}  // namespace

Console::Bank::Bank(const example::Host& host)
    : counts(host, bank_slots * slot_bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT) {}

VkQueryPool Console::Bank::pool() const {
    return reinterpret_cast<VkQueryPool>(counts.handle());
}

Console::Console(const example::Host& host, const vulkan::AttachInfo& info)
    : host_(host),
      functions_(host.functions),
      device_(must(vulkan::attach(info))),
      scan_(must(example::create_counter_scan(device_))),
      encoder_(device_),
      counter_(host, slot_bytes),
      slots_(host, most_batch_bytes, copied_storage),
      sums_(host, most_batch_bytes, copied_storage),
      memory_(host, most_batch_bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      predicate_(host, host.functions.vkCmdBeginConditionalRenderingEXT == nullptr ? 0 : 4,
                 VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT),
      commands_(host) {
    functions_.vkCmdCopyQueryPoolResults = copy_from_bank;
    begin_commands();
}

void Console::draw(std::uint64_t samples) {
    if (banks_.empty() || banks_.back()->used == bank_slots) {
        open_bank();
    }
    Bank& bank = *banks_.back();
    if (current_query_.empty() || current_query_.back() != banks_.back()) {
        current_query_.push_back(banks_.back());
    }
    bank.counts.data<std::uint64_t>()[bank.used] = samples;
    log_.add(bank.pool(), bank.used++);
    real_counter_ += samples;
}

void Console::reset() {
    current_query_.clear();
    log_.reset();
    real_counter_ = 0;
}

void Console::report() {
    queries_in_flight_.push_back(current_query_);
    pending_reports_.push_back({log_.report(), real_reports_.size() * slot_bytes, slot_bytes});
    real_reports_.push_back(real_counter_);
}

void Console::begin_condition() {
    condition_ = {VK_STRUCTURE_TYPE_CONDITIONAL_RENDERING_BEGIN_INFO_EXT, nullptr,
                  predicate_.handle()};
    vkCmdBeginConditionalRenderingEXT(recording_, &*condition_);
}

example::Batch Console::sync(const example::Condition& active) {
    example::Batch batch = log_.take();
    queries_in_flight_.push_back(std::exchange(current_query_, {}));
    expect_banks_held(batch);
    const example::CounterPass pass(functions_, scan_, encoder_);
    must(pass.sum(recording_, {counter_.handle(), slots_.handle(), sums_.handle()}, batch, active));
    if (!pending_reports_.empty()) {
        vkCmdCopyBuffer(recording_, sums_.handle(), memory_.handle(),
                        static_cast<std::uint32_t>(pending_reports_.size()),
                        pending_reports_.data());
        pending_reports_.clear();
    }
    return batch;
}

Console::Reports Console::finish() {
    if (std::exchange(condition_, std::nullopt)) {
        vkCmdEndConditionalRenderingEXT(recording_);
    }
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr,
                                     VK_ACCESS_TRANSFER_WRITE_BIT, VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(recording_, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                         1, &to_host, 0, nullptr, 0, nullptr);
    commands_.end();
    commands_.submit();
    commands_.wait();
    encoder_.release(0);
    begin_commands();

    queries_in_flight_.clear();
    if (!banks_.empty()) {
        banks_.back()->used = bank_slots;  // A fence closes the bank.
    }
    const auto* const written = memory_.data<std::uint64_t>();
    return {{written, written + real_reports_.size()}, std::exchange(real_reports_, {})};
}

void Console::open_bank() {
    if (!banks_.empty() && banks_.front().use_count() == 1) {
        std::rotate(banks_.begin(), banks_.begin() + 1, banks_.end());
        banks_.back()->used = 0;
    } else {
        banks_.push_back(std::make_shared<Bank>(host_));
    }
}

void Console::begin_commands() {
    recording_ = commands_.begin();
    encoder_.begin(recording_, 0);
}

/// A pool that nothing holds may be reset before the copy runs, which would then wait for ever.
void Console::expect_banks_held(const example::Batch& batch) const {
    for (const std::shared_ptr<Bank>& bank : banks_) {
        if (bank.use_count() == 1) {
            EXPECT_EQ(std::ranges::count(batch.runs, bank->pool(), &example::Batch::Run::pool), 0)
                << "copies from a bank that no query holds";
        }
    }
}

}  // namespace upsweep::test
