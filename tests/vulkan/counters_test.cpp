#include <algorithm>
#include <numeric>
#include <random>

#include "counter_pass.hpp"
#include "host_fixture.hpp"

namespace upsweep::test {
namespace {

using Counts = std::vector<std::uint64_t>;
using testing::ElementsAre;

/// A game, and an emulator that copies to the scanned buffer only the slots that it must.
class Console {
public:
    struct Frame {
        example::Batch batch;
        Counts copied;
        /// For each report, its place among the sums, and what the console would have written.
        std::vector<std::pair<std::size_t, std::uint64_t>> reports;
        /// Slots were left out before a reset, so counting the reserved ones would misplace it.
        bool has_gap = false;
    };

    Frame play(std::size_t draws) {
        Frame frame;
        for (std::size_t draw = 0; draw < draws; ++draw) {
            while (one_in(8)) {
                frame.has_gap |= !frame.copied.empty() && !uncopied_.empty();
                uncopied_.clear();
                counter_ = 0;
                ++era_;
            }
            counter_ += uncopied_.emplace_back(random_());
            if (one_in(3)) {
                copy(frame);
                frame.reports.emplace_back(frame.copied.size() - 1, counter_);
            }
        }
        // A later frame may report these.
        copy(frame);
        frame.batch = batch_.take();
        return frame;
    }

private:
    bool one_in(unsigned chances) { return random_() % chances == 0; }

    void copy(Frame& frame) {
        const std::size_t place = batch_.append(uncopied_.size(), era_);
        frame.copied.resize(place);
        frame.copied.insert(frame.copied.end(), uncopied_.begin(), uncopied_.end());
        uncopied_.clear();
    }

    std::mt19937 random_;
    std::uint64_t counter_ = 0;
    std::uint64_t era_ = 0;
    Counts uncopied_;
    example::Batch batch_;
};

class Counters : public HostFixture {
protected:
    explicit Counters(std::unique_ptr<example::Host> opened = featured_host())
        : HostFixture(std::move(opened)) {}

    [[nodiscard]] std::uint64_t& counter() const { return *counter_.data<std::uint64_t>(); }

    [[nodiscard]] std::uint64_t scratch_size(std::size_t slots) const {
        return scan_.scratch_size(slots);
    }

    /// The sums, and then the counter.
    Counts sum(const Counts& samples, const example::Batch& batch) {
        const example::Buffer slots(host(), samples.size() * example::slot_bytes);
        const example::Buffer sums(host(), samples.size() * example::slot_bytes);
        const example::Buffer scratch(host(), scratch_size(samples.size()));
        std::ranges::copy(samples, slots.data<std::uint64_t>());
        must(gpu_.run([&](Encoder& encoder) {
            const example::CounterPass pass = {scan_, encoder, scratch.range()};
            return pass.sum(counter_.handle(), sums.handle(), slots.handle(), batch);
        }));
        Counts results(sums.data<std::uint64_t>(), sums.data<std::uint64_t>() + samples.size());
        results.push_back(counter());
        return results;
    }

    Counts from_100(const Counts& samples, const Counts& resets) {
        counter() = 100;
        return sum(samples, {.slots = samples.size(), .resets = resets});
    }

    void expect_the_consoles_reports() {
        constexpr std::size_t frames = 200;
        constexpr std::size_t draws_of_long_frame = 150'000;
        Console console;
        std::size_t frames_with_gaps = 0;
        for (std::size_t number = 0; number < frames; ++number) {
            const Console::Frame frame =
                console.play(number == frames / 2 ? draws_of_long_frame : number * 37 % 90);
            const Counts sums = sum(frame.copied, frame.batch);
            for (const auto& [place, wanted] : frame.reports) {
                ASSERT_EQ(sums[place], wanted) << "frame " << number << ", slot " << place;
            }
            frames_with_gaps += frame.has_gap ? 1 : 0;
        }
        EXPECT_GT(frames_with_gaps, frames / 2);
    }

private:
    example::Buffer counter_{host(), example::slot_bytes};
    standalone::Gpu gpu_ = attach_gpu(host(), spied_info());
    Scan scan_ = must(example::create_counter_scan(gpu_.device()));
};

/// No subgroups and no feature, as the driver table may leave MoltenVK.
class CountersOnBareVulkan : public Counters {
protected:
    CountersOnBareVulkan() : Counters(bare_vulkan_1_0_host()) {}
};

TEST_F(Counters, AreRightWithAResetList) {
    const Counts slots = {1, 2, 3, 4};
    EXPECT_THAT(from_100(slots, {}), ElementsAre(101, 103, 106, 110, 110));
    EXPECT_THAT(from_100(slots, {2}), ElementsAre(101, 103, 3, 7, 7));
    EXPECT_THAT(from_100(slots, {0}), ElementsAre(1, 3, 6, 10, 10));
    EXPECT_THAT(from_100(slots, {4}), ElementsAre(101, 103, 106, 110, 0));
    EXPECT_THAT(from_100(slots, {1, 3, 3}), ElementsAre(101, 2, 5, 4, 4));
    EXPECT_THAT(from_100({}, {}), ElementsAre(100));
    EXPECT_THAT(from_100({}, {0}), ElementsAre(0));
}

TEST_F(Counters, AreTheConsolesWhenSlotsGoUnreported) {
    expect_the_consoles_reports();
}

TEST_F(CountersOnBareVulkan, AreTheConsolesWhenSlotsGoUnreported) {
    expect_the_consoles_reports();
}

TEST_F(Counters, TakeOneKernelOneDispatchAndNoScratchForTheUsualBatch) {
    constexpr std::size_t slots = 65'536;
    EXPECT_EQ(from_100(Counts(slots, 1ULL << 31), {5, 700, slots - 48}).back(), 48ULL << 31);
    EXPECT_EQ(scratch_size(slots), 0);
    EXPECT_EQ(spy.count("vkCreateComputePipelines"), 1);
    EXPECT_EQ(spy.count("vkCmdDispatch"), 1);
    EXPECT_EQ(spy.count("vkCmdPushConstants"), 1);
    EXPECT_EQ(spy.count("vkCmdPipelineBarrier"), 0);
}

TEST_F(CountersOnBareVulkan, NeedNoScratchForManyResets) {
    constexpr std::size_t slots = 300;
    Counts before_each(slots);
    std::iota(before_each.begin(), before_each.end(), 0);
    ASSERT_EQ(scratch_size(slots), 0);
    EXPECT_THAT(from_100(Counts(slots, 7), before_each), testing::Each(7));
}

}  // namespace
}  // namespace upsweep::test
