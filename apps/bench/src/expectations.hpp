#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <future>
#include <map>
#include <string>
#include <vector>

#include "bench/rows.hpp"

namespace upsweep::bench {

/// The digests of right results. A few threads work them out, once for each name, while the peer
/// runs and kernels compile.
class Expectations {
public:
    /// The rows must outlive it.
    explicit Expectations(std::vector<const Row*> rows);

    void wait() const;
    [[nodiscard]] std::uint32_t digest_of(const Row& row) const;

private:
    std::vector<std::packaged_task<std::uint32_t()>> tasks_;
    std::atomic<std::size_t> next_task_ = 0;
    std::map<std::string, std::shared_future<std::uint32_t>> by_name_;
    /// Last, so that they end before the rest is destroyed.
    std::vector<std::future<void>> workers_;
};

}  // namespace upsweep::bench
