#include "search.hpp"

#include <algorithm>
#include <set>

namespace upsweep::tune {

Timed search(Timed best, const Subject& subject, bool has_subgroups, const Trial& trial,
             Clock::time_point deadline) {
    // A smaller gain may be noise.
    constexpr double worthwhile = 0.995;
    const Tuning start = best.row;
    std::set<std::vector<std::string>> tried = {{}};
    Clock::duration longest = {};
    const auto improves = [&](const Tuning& row) {
        const Clock::time_point begun = Clock::now();
        if (begun + longest >= deadline || flaw_of(row) != nullptr ||
            !tried.insert(changes(start, row)).second) {
            return false;
        }
        const std::optional<double> microseconds = trial(row);
        longest = std::max(longest, Clock::now() - begun);
        if (!microseconds || *microseconds >= best.microseconds * worthwhile) {
            return false;
        }
        best = {row, *microseconds};
        return true;
    };
    std::ranges::for_each(seeds(start, subject, has_subgroups), improves);
    // After a step the search goes on with the next field, rather than with the first again.
    for (std::size_t next = 0, failures = 0;; ++next) {
        const std::vector<Tuning> rows = neighbours(best.row, subject, has_subgroups);
        failures = improves(rows[next % rows.size()]) ? 0 : failures + 1;
        if (failures >= rows.size()) {
            return best;
        }
    }
}

}  // namespace upsweep::tune
