#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "host_shader.hpp"

namespace upsweep::test {

/// All have the identity {1, 0}.
using Combine = Pair (*)(Pair, Pair);

inline Pair compose(Pair a, Pair b) {
    return {a.first * b.first, a.second * b.first + b.second};
}

inline Pair add(Pair a, Pair b) {
    return {1, a.second + b.second};
}

inline Pair maximum(Pair a, Pair b) {
    return {1, std::max(a.second, b.second)};
}

/// Threads that scan together: `length` rows of a column, of which each `rows_per_value` bring one
/// value. Such a group also ends after each `period` rows.
struct Grouping {
    std::uint32_t length = 0;
    std::uint32_t columns = 1;
    std::uint32_t rows_per_value = 1;
    std::uint32_t period = ~0U;
};

/// The inputs that a shader takes and the results that it must emit, in its own order.
class Script {
public:
    struct Scanned {
        Pairs exclusive;
        Pairs inclusive;
        Pairs total;
    };

    explicit Script(std::uint32_t threads) : threads_(threads) {}

    /// Takes an input, and scans it in sequence.
    Scanned scan(const Grouping& groups, Combine combine = compose) {
        return scan_of(take(), groups, combine);
    }

    void expect(const std::string& call, const Pairs& results) {
        calls_.push_back(call);
        expected_.push_back(results);
    }

    /// Takes an input, of which two thirds vote.
    void expect_rank(const Grouping& groups) {
        Pairs votes = take();
        for (Pair& vote : votes) {
            vote.second = vote.second % 3 > 0 ? 1 : 0;
        }
        const Scanned counts = scan_of(votes, groups, add);
        Pairs ranks;
        for (std::uint32_t thread = 0; thread < threads_; ++thread) {
            ranks.push_back({counts.exclusive[thread].second, counts.total[thread].second});
        }
        expect("rank", ranks);
    }

    [[nodiscard]] testing::AssertionResult is_followed_by(const HostShader& shader,
                                                          const Settings& settings) const {
        const std::vector<Pairs> results = shader.run(settings, inputs_, expected_.size());
        for (std::size_t call = 0; call < results.size(); ++call) {
            for (std::size_t i = 0; i < results[call].size(); ++i) {
                const Pair got = results[call][i];
                const Pair wanted = expected_[call][i % threads_];
                if (got != wanted) {
                    return testing::AssertionFailure()
                           << "result " << call << " (" << calls_[call] << ") of thread "
                           << i % threads_ << " in workgroup " << i / threads_ << " is "
                           << got.first << ' ' << got.second << ", not " << wanted.first << ' '
                           << wanted.second;
                }
            }
        }
        return testing::AssertionSuccess();
    }

private:
    /// Odd scales lose nothing of what precedes them.
    Pairs take() {
        Pairs input(threads_);
        for (Pair& value : input) {
            value = {static_cast<std::uint32_t>(random_()) | 1U,
                     static_cast<std::uint32_t>(random_())};
        }
        return inputs_.emplace_back(input);
    }

    [[nodiscard]] Scanned scan_of(const Pairs& input, const Grouping& groups,
                                  Combine combine) const {
        Scanned scanned = {Pairs(threads_), Pairs(threads_), Pairs(threads_)};
        for (std::uint32_t first = 0; first < threads_; ++first) {
            const std::uint32_t row = first / groups.columns % groups.period;
            if (row % groups.length != 0) {
                continue;
            }
            const std::uint32_t length = std::min(groups.length, groups.period - row);
            Pair sum = {1, 0};
            for (std::uint32_t i = 0; i < length; ++i) {
                const std::uint32_t thread = first + i * groups.columns;
                scanned.exclusive[thread] = sum;
                if ((i + 1) % groups.rows_per_value == 0) {
                    sum = combine(sum, input[thread]);
                }
                scanned.inclusive[thread] = sum;
            }
            for (std::uint32_t i = 0; i < length; ++i) {
                scanned.total[first + i * groups.columns] = sum;
            }
        }
        return scanned;
    }

    std::uint32_t threads_;
    std::mt19937 random_{threads_};
    std::vector<Pairs> inputs_;
    std::vector<std::string> calls_;
    std::vector<Pairs> expected_;
};

}  // namespace upsweep::test
