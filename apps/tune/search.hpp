#pragma once

#include <chrono>
#include <functional>

#include "subjects.hpp"

namespace upsweep::tune {

using Clock = std::chrono::steady_clock;

/// The subject's microseconds with a row. Empty if that failed, or gave a wrong result.
using Trial = std::function<std::optional<double>(const Tuning&)>;

struct Timed {
    Tuning row;
    double microseconds = 0;
};

/// Tries the seeds, and then steps to a faster neighbour until there is none. It starts no trial
/// that would end after the deadline, if it took as long as the longest so far. Rows that break a
/// rule are not tried.
Timed search(Timed best, const Subject& subject, bool has_subgroups, const Trial& trial,
             Clock::time_point deadline);

}  // namespace upsweep::tune
