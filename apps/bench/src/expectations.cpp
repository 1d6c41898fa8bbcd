#include "expectations.hpp"

#include <algorithm>
#include <functional>
#include <thread>

#include "bench/harness.hpp"

namespace upsweep::bench {

Expectations::Expectations(std::vector<const Row*> rows) {
    // No long one is then left for the end.
    std::ranges::stable_sort(rows, std::greater(), &Row::words);
    for (const Row* row : rows) {
        if (auto& expected = by_name_[row->name()]; !expected.valid()) {
            expected = tasks_.emplace_back([row] { return expected_digest(*row); }).get_future();
        }
    }
    const auto work = [this] {
        for (std::size_t task = next_task_++; task < tasks_.size(); task = next_task_++) {
            tasks_[task]();
        }
    };
    // The peer needs a core to keep its queue full.
    const std::size_t threads = std::max(std::thread::hardware_concurrency(), 2U) - 1;
    while (workers_.size() < std::min(threads, tasks_.size())) {
        workers_.push_back(std::async(std::launch::async, work));
    }
}

void Expectations::wait() const {
    for (const std::future<void>& worker : workers_) {
        worker.wait();
    }
}

std::uint32_t Expectations::digest_of(const Row& row) const {
    return by_name_.at(row.name()).get();
}

}  // namespace upsweep::bench
