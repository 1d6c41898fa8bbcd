#include <algorithm>
#include <random>

#include "console.hpp"

namespace upsweep::test {
namespace {

using Counts = std::vector<std::uint64_t>;
using testing::ElementsAre;

class Counters : public HostFixture {
protected:
    explicit Counters(std::unique_ptr<example::Host> opened = featured_host())
        : HostFixture(std::move(opened)) {}

    void draw(std::size_t slots) {
        for (std::size_t slot = 0; slot < slots; ++slot) {
            console.draw(random_());
        }
    }

    /// Each after a draw.
    void report(std::size_t reports) {
        for (std::size_t number = 0; number < reports; ++number) {
            draw(1);
            console.report();
        }
    }

    void expect_right_reports(std::size_t count) {
        const auto [emulated, real] = console.finish();
        ASSERT_EQ(real.size(), count);
        std::size_t wrong = 0;
        for (std::size_t number = 0; number < count; ++number) {
            wrong += emulated[number] == real[number] ? 0 : 1;
        }
        EXPECT_EQ(wrong, 0) << "of " << count << " reports";
    }

    /// Reports after each of the slots 1, 2, 3 and 4, and then in the next batch.
    Counts from_100(const Counts& resets) {
        console.reset();
        console.draw(100);
        console.sync();
        for (std::uint64_t slot = 0; slot <= 4; ++slot) {
            for (auto left = std::ranges::count(resets, slot); left > 0; --left) {
                console.reset();
            }
            if (slot < 4) {
                console.draw(slot + 1);
            } else {
                console.sync();
            }
            console.report();
        }
        console.sync();
        return console.finish().emulated;
    }

    void play_a_random_game() {
        for (std::size_t frame = 0; frame < 40; ++frame) {
            std::size_t reports = 0;
            for (std::size_t step = 0; step < 150; ++step) {
                const auto choice = random_() % 32;
                if (choice < 16) {
                    draw(choice == 0 ? 2 * Console::bank_slots : 1);
                } else if (choice < 26) {
                    console.report();
                    ++reports;
                } else if (choice < 31) {
                    console.reset();
                } else {
                    console.sync();
                }
            }
            console.sync();
            expect_right_reports(reports);
        }
    }

    Console console{host(), spied_info()};

private:
    std::mt19937 random_;
};

/// No subgroups and no feature, as the driver table may leave MoltenVK.
class CountersOnBareVulkan : public Counters {
protected:
    CountersOnBareVulkan() : Counters(bare_vulkan_1_0_host()) {}
};

class CountersUnderAFalsePredicate : public Counters {
protected:
    CountersUnderAFalsePredicate() : Counters(conditional_host()) {}
};

TEST_F(Counters, StartAgainAtEachReset) {
    EXPECT_THAT(from_100({}), ElementsAre(101, 103, 106, 110, 110));
    EXPECT_THAT(from_100({2}), ElementsAre(101, 103, 3, 7, 7));
    EXPECT_THAT(from_100({0}), ElementsAre(1, 3, 6, 10, 10));
    EXPECT_THAT(from_100({4}), ElementsAre(101, 103, 106, 110, 0));
    EXPECT_THAT(from_100({1, 3, 3}), ElementsAre(101, 2, 5, 4, 4));
}

TEST_F(Counters, AreReportedWhenNothingWasDrawn) {
    console.draw(7);
    console.sync();
    console.sync();
    console.report();
    console.reset();
    console.report();
    console.draw(5);
    console.report();
    console.sync();
    console.reset();
    console.sync();
    console.report();
    console.sync();
    EXPECT_THAT(console.finish().emulated, ElementsAre(7, 0, 5, 0));
}

TEST_F(Counters, AreTheConsolesInARandomGame) {
    play_a_random_game();
}

TEST_F(CountersOnBareVulkan, AreTheConsolesInARandomGame) {
    play_a_random_game();
}

TEST_F(CountersUnderAFalsePredicate, AreSummedAllTheSame) {
    report(320);
    console.begin_condition();
    console.sync();
    expect_right_reports(320);
}

TEST_F(CountersUnderAFalsePredicate, LeaveItInForce) {
    console.draw(7);
    console.report();
    console.begin_condition();
    console.sync();
    // This sum is not paused, so it is dropped, and its report reads the one before.
    console.reset();
    console.report();
    console.sync(std::nullopt);
    EXPECT_THAT(console.finish().emulated, ElementsAre(7, 7));
}

TEST_F(Counters, KeepDrawsAfterABatchsLastReport) {
    for (std::size_t batch = 0; batch < 40; ++batch) {
        report(8);
        draw(1);
        console.sync();
    }
    expect_right_reports(320);
}

TEST_F(CountersOnBareVulkan, TakeABatchOf66000Slots) {
    for (std::size_t number = 0; number < 66; ++number) {
        draw(1000);
        console.report();
    }
    EXPECT_EQ(console.sync().slots, 66'000);
    report(1);
    console.sync();
    expect_right_reports(67);
}

TEST_F(Counters, TakeResetsAroundTheEndOfAPiece) {
    for (const std::size_t reset : {65'535, 65'536, 65'537, 2 * 65'536}) {
        SCOPED_TRACE(reset);
        draw(reset - 3);
        report(3);
        console.reset();
        report(3);
        console.sync();
        expect_right_reports(6);
    }
}

TEST_F(Counters, CopyEachSlotOfOverlappingReportsOnce) {
    constexpr std::size_t slots = std::size_t{2} * Console::bank_slots;
    // The second round has recycled banks.
    for (std::size_t round = 0; round < 2; ++round) {
        report(slots);
        console.report();
        const example::Batch batch = console.sync();
        EXPECT_EQ(batch.slots, slots);
        EXPECT_EQ(batch.runs.size(), 2);
        expect_right_reports(slots + 1);
    }
}

TEST_F(Counters, LeaveOutSlotsThatAResetAbandons) {
    report(2);
    draw(std::size_t{3} * Console::bank_slots);
    console.reset();
    report(2);
    EXPECT_EQ(console.sync().slots, 4);
    expect_right_reports(4);
}

TEST_F(Counters, TakeOneKernelAndOneDispatchForTheUsualBatch) {
    for (const std::size_t slots : {5, 700, 65'536 - 705}) {
        console.reset();
        draw(slots);
        console.report();
    }
    console.sync();
    expect_right_reports(3);
    EXPECT_EQ(spy.count("vkCreateComputePipelines"), 1);
    EXPECT_EQ(spy.count("vkCmdDispatch"), 1);
    EXPECT_EQ(spy.count("vkCmdPushConstants"), 1);
}

TEST_F(CountersOnBareVulkan, TakeAResetBeforeEverySlot) {
    for (std::size_t slot = 0; slot < 300; ++slot) {
        console.reset();
        report(1);
    }
    console.sync();
    expect_right_reports(300);
}

}  // namespace
}  // namespace upsweep::test
