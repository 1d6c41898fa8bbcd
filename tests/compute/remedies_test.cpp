// The remedies that change how kernels are compiled, on real drivers that pose as the faulty ones.

#include <gtest/gtest.h>

#include <chrono>
#include <condition_variable>
#include <future>
#include <mutex>

#include "fragile.hpp"
#include "support/devices.hpp"
#include "support/results.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/subject.hpp"

namespace upsweep::test {
namespace {

using internal::DriverIdentity;
using internal::DriverKind;

/// Those that have a rewrite on this API.
std::vector<DriverKind> rewriting_drivers(Api api) {
    return api == Api::gles ? std::vector{DriverKind::samsung, DriverKind::qualcomm}
                            : std::vector{DriverKind::samsung};
}

verify::Words results_of_fragile(standalone::Gpu& device) {
    const Kernel kernel = must(Kernel::create(device.device(), fragile()));
    verify::Words words = {0, 5, 0xF0, 0, 0, 0, 0, 0, 0};
    const auto buffer = must(device.create_buffer(words.size() * sizeof(words[0])));
    must(device.write(buffer.range(), words.data()));
    must(device.run(
        [&](Encoder& encoder) { return encoder.dispatch(kernel, {.buffers = {buffer.range()}}); }));
    must(device.read(buffer.range(), words.data()));
    return {words.begin() + 3, words.end()};
}

TEST(Rewrites, KeepWhatEachFormMeans) {
    const verify::Words expected = {29, 53, 25, 0xFFFFC0F1, 0x20B, 21};
    for (const Target& target : api_targets()) {
        EXPECT_EQ(results_of_fragile(gpu(target)), expected) << target;
        for (const DriverKind kind : rewriting_drivers(target.api)) {
            ScopedProfile profile(gpu(target));
            profile->driver = {kind};
            EXPECT_EQ(results_of_fragile(gpu(target)), expected) << target;
        }
    }
}

TEST(Rewrites, LeaveTheLibrarysKernelsRight) {
    for (const Target& target : api_targets()) {
        for (const DriverKind kind : rewriting_drivers(target.api)) {
            ScopedProfile profile(gpu(target));
            profile->driver = {kind};
            for (const verify::AnyOptions& options :
                 {verify::AnyOptions(ScanOptions{.layout = Layout::head_flags}),
                  verify::AnyOptions(SortOptions{})}) {
                const verify::Subject subject = must(verify::Subject::create(gpu(target), options));
                for (const std::uint64_t count : {500, 20'011}) {
                    EXPECT_EQ(subject.run({.count = count}).failure, "") << target;
                }
            }
        }
    }
}

/// Where threads that compile wait for each other, for some time.
class Meeting {
public:
    explicit Meeting(std::chrono::milliseconds patience) : patience_(patience) {}

    void attend() {
        std::unique_lock lock(mutex_);
        took_place_ = ++present_ > 1 || took_place_;
        arrived_.notify_all();
        arrived_.wait_for(lock, patience_, [this] { return took_place_; });
        --present_;
    }

    [[nodiscard]] bool took_place() const { return took_place_; }

private:
    std::chrono::milliseconds patience_;
    std::mutex mutex_;
    std::condition_variable arrived_;
    int present_ = 0;
    bool took_place_ = false;
};

class MeetingDevice final : public internal::DeviceBackend {
public:
    MeetingDevice(const internal::DeviceProfile& profile, Meeting& meeting)
        : DeviceBackend(profile), meeting_(&meeting) {}

    [[nodiscard]] Result<internal::Kernels> create_kernels(
        Span<internal::KernelRequest> /*requests*/) const override {
        meeting_->attend();
        return internal::unsupported("device", "compiles nothing");
    }

private:
    Meeting* meeting_;
};

/// Whether an operation on one device and a kernel on another are ever compiled at once.
bool compiles_at_once(const DriverIdentity& driver, std::chrono::milliseconds patience) {
    internal::DeviceProfile profile =
        internal::Access::backend(gpu(api_targets().front()).device()).profile();
    profile.driver = driver;
    Meeting meeting(patience);
    const auto device = [&] {
        return internal::Access::wrap<Device>(std::make_unique<MeetingDevice>(profile, meeting));
    };
    auto other = std::async(std::launch::async, [&] {
        EXPECT_TRUE(refused(Scan::create(device()), ErrorCode::unsupported, "compiles nothing"));
    });
    EXPECT_TRUE(
        refused(Kernel::create(device(), fragile()), ErrorCode::unsupported, "compiles nothing"));
    other.get();
    return meeting.took_place();
}

TEST(CompilerLock, KeepsThreadsApartOnlyWhereADriverNeedsIt) {
    using namespace std::chrono_literals;
    EXPECT_TRUE(compiles_at_once({DriverKind::nvidia}, 60s));
    EXPECT_FALSE(compiles_at_once({DriverKind::qualcomm}, 200ms));
    EXPECT_FALSE(compiles_at_once({DriverKind::arm}, 200ms));
    EXPECT_FALSE(compiles_at_once({.on_android = true}, 200ms));
}

}  // namespace
}  // namespace upsweep::test
