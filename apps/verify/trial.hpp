#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "upsweep/standalone.hpp"
#include "verify/compare.hpp"
#include "verify/placement.hpp"

namespace upsweep::verify {

/// What a case left behind.
struct Outcome {
    /// Empty if all is right. Else the call's error, or the first wrong index, touched guard or
    /// changed input.
    std::string failure;
    Words output;
    /// A scan's total, or the number of kept elements or of runs.
    Words total;
    Words payload;
    Words scratch;
    /// Or the offsets of runs.
    Words indices;
};

/// One range of a call, and what it must hold afterwards.
struct Region {
    std::string_view name;
    /// Bytes past a multiple of 256.
    std::uint32_t offset = 0;
    Words before = {};
    /// The words afterwards, from `skipped` on. The others must be as before.
    Words expected = {};
    Placement placement = {};
    Type scalar = Type::u32;
    Words bounds = {};
    /// It may hold anything afterwards.
    bool scratch = false;
    /// Where `Trial::check` reports what it holds.
    Words Outcome::*report = nullptr;
    std::size_t skipped = 0;
};

/// A call whose ranges lie on the GPU, each in a buffer of its own between guard bytes. It must not
/// outlive its `Gpu` or its operation.
class Trial {
public:
    explicit Trial(standalone::Gpu& gpu) : gpu_(&gpu) {}

    /// Uploads the region, and gives its range: null if it is empty. `record` reports a failure.
    Range add(Region region);
    void set_call(standalone::Recording call) { call_ = std::move(call); }
    /// A further check, for results that have more than one right value. It gives a failure or "".
    void set_judge(std::function<std::string(const Outcome&)> judge) { judge_ = std::move(judge); }

    Result<void> record(Encoder& encoder) const;
    /// Reads all ranges back, and compares.
    [[nodiscard]] Outcome check() const;
    /// Records, waits and checks.
    [[nodiscard]] Outcome run() const;
    /// Puts back what the ranges held at first, for another run.
    Result<void> restore() const;

private:
    struct Placed {
        Region region;
        standalone::Buffer buffer;
    };

    standalone::Gpu* gpu_;
    std::vector<Placed> placed_;
    standalone::Recording call_;
    std::function<std::string(const Outcome&)> judge_;
    Result<void> status_;
};

}  // namespace upsweep::verify
