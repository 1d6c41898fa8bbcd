#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "bench/rows.hpp"
#include "upsweep/standalone.hpp"

namespace upsweep::bench {

/// The digest of the row's right result, from the CPU reference.
std::uint32_t expected_digest(const Row& row);

struct Method {
    /// Each time is the median of this many runs.
    std::uint32_t repeats = 15;
    /// A GPU reaches full speed only under sustained load.
    std::chrono::milliseconds warm_up{3000};
    /// Copies of this size go ahead of the timed runs: they keep the clocks up, show whether they
    /// are, and let the CPU get ahead of the GPU.
    std::uint64_t ballast_words = std::uint64_t{1} << 24;
    /// How often a row is timed before it is reported as unsteady.
    std::uint32_t attempts = 3;
    /// The time of a cold `create` is the median of this many.
    std::uint32_t creation_repeats = 3;
};

bool is_cpu_driver(const Device& device);

/// The defaults, or for a CPU driver a few runs with no warm-up.
Method method_for(const Device& device);

struct Measurement {
    /// GPU time, or for a recording row CPU time.
    double microseconds = 0;
    /// The fastest copy of `Row::copy_words()` on this device. Not for recording rows.
    std::optional<double> copy_microseconds;
    /// The copies before and after agreed with the fastest seen.
    bool steady = true;
    /// Heap allocations in each warm `record`. Only for recording rows.
    std::optional<double> allocations;
    std::uint64_t dispatches = 0;
    std::uint64_t scratch_bytes = 0;
    /// Of one more run after the timed ones, with garbage in the output and in scratch.
    std::uint32_t digest = 0;
};

/// Times rows on one device, which must outlive it and stay where it is. It keeps its buffers and
/// what it knows of the clocks from row to row, and warms up at the first.
class Harness {
public:
    static Result<Harness> create(standalone::Gpu& gpu, const Method& method);

    Harness(Harness&& other) noexcept;
    Harness& operator=(Harness&& other) noexcept;
    ~Harness();

    /// Clocks fall while kernels compile, so a sweep is quickest if it creates all operations
    /// first. The caller compares the digest with `expected_digest(row)`.
    Result<Measurement> measure(const Row& row, const verify::AnyOperation& operation);

    /// Creates the operation with the device's profile as it is now, and times it. With `check`, a
    /// wrong result is an error.
    Result<Measurement> measure(std::string_view row_name, bool check = true);

private:
    struct State;
    explicit Harness(std::unique_ptr<State> state);
    std::unique_ptr<State> state_;
};

}  // namespace upsweep::bench
