// The search of `upsweep tune`, on made-up times. tests/cli runs it on a device.

#include "tune/search.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <set>

namespace upsweep::tune {
namespace {

using internal::Method;
using testing::ElementsAre;

const Subject single_pass = deciding_subject(Algorithm::single_pass);

Tuning roomy_row() {
    Tuning row = internal::portable_tuning();
    row.for_invocations = 1024;
    row.for_shared_bytes = 48 << 10;
    return row;
}

/// Least, at 1, for 256 threads of 24 shuffled vectors with no tickets.
double made_up_time(const Tuning& row) {
    const internal::TileShape& shape = row.one_word.flat.single_pass.with_subgroups;
    if (shape.empty()) {
        return 100;
    }
    const auto distance = [](double value, double best) {
        return std::abs(std::log2(value / best));
    };
    return 1 + distance(shape.threads, 256) + distance(shape.vectors, 24) +
           distance(shape.vector_length, 4) + (shape.method == Method::shuffled ? 0 : 1) +
           (row.tickets ? 1 : 0);
}

Timed search_with(const Trial& trial, Clock::time_point deadline = Clock::time_point::max()) {
    return search({roomy_row(), made_up_time(roomy_row())}, single_pass, true, trial, deadline);
}

TEST(Search, FindsTheBestRowAndPrintsOnlyWhatChanged) {
    const Timed best = search_with(made_up_time);
    EXPECT_EQ(best.microseconds, 1);
    EXPECT_THAT(changes(roomy_row(), best.row),
                ElementsAre("row.tickets = false;",
                            "row.one_word.flat.single_pass.with_subgroups = "
                            "{Threads{256}, Vectors{24}, VectorLength{4}, Method::shuffled};"));
}

TEST(Search, NeverTakesARowWhoseTrialFailed) {
    const Timed best = search_with([](const Tuning& row) {
        return row.tickets ? std::optional(made_up_time(row)) : std::nullopt;
    });
    EXPECT_TRUE(best.row.tickets);
    EXPECT_EQ(best.microseconds, 2);
}

TEST(Search, StartsNoTrialAfterItsDeadline) {
    testing::StrictMock<testing::MockFunction<std::optional<double>(const Tuning&)>> trial;
    const Timed best = search_with(trial.AsStdFunction(), Clock::now());
    EXPECT_THAT(changes(roomy_row(), best.row), ElementsAre());
}

TEST(Search, TriesLawfulRowsOnceForEverySubject) {
    std::vector<Subject> subjects = further_subjects(roomy_row());
    subjects.insert(subjects.end(), {single_pass, deciding_subject(Algorithm::multi_pass)});
    for (const Subject& subject : subjects) {
        for (const bool has_subgroups : {false, true}) {
            SCOPED_TRACE(subject.tile);
            std::set<std::vector<std::string>> tried;
            const auto trial = [&](const Tuning& row) {
                EXPECT_EQ(flaw_of(row), nullptr);
                EXPECT_TRUE(tried.insert(changes(roomy_row(), row)).second);
                return 1.0;
            };
            search({roomy_row(), 1}, subject, has_subgroups, trial, Clock::time_point::max());
            EXPECT_GE(tried.size(), 3U);
        }
    }
}

}  // namespace
}  // namespace upsweep::tune
