#pragma once

#include <cstdint>
#include <memory>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class HistogramPlanner;
}  // namespace internal

struct HistogramOptions {
    /// The keys from 0 up to this are counted, and the others passed over. It must be set, and the
    /// counts must fit a binding.
    std::uint32_t bins = 0;
    /// Of the keys: an integer type, or `flag`.
    Type type = Type::u32;
    /// Its `key` replaces the input, and `type` keeps its default. Not needed after `create`.
    const CustomOperator* custom = nullptr;
    /// Every call gives `HistogramArguments::gpu_count`.
    bool gpu_count = false;
    /// Every call gives `HistogramArguments::offsets`.
    bool offsets = false;
};

/// Offsets are multiples of 4, or of a narrow type's size. A range may be longer than the call
/// needs, and null if it needs none. One with a size and no buffer is refused.
struct HistogramArguments {
    Range input = {};
    /// Receives a u32 for each bin. It need not be cleared.
    Range output = {};
    /// Keys. With a GPU count, the most that it can be.
    std::uint64_t count = 0;
    /// `scratch_size(count)` bytes, which may hold anything. Only `offsets` can need any.
    Range scratch = {};
    /// Receives `bins` + 1 u32, as `Segments` takes them: the keys counted below each bin, and in
    /// all.
    Range offsets = {};
    /// One u32, clamped to `count`.
    Range gpu_count = {};
    CustomArguments custom = {};
};

/// Counts how often each key occurs. It is immutable; keep it until the work that it recorded is
/// done.
class Histogram {
public:
    /// Compiles the kernels. Refuses options that do not go together.
    static Result<Histogram> create(const Device& device, const HistogramOptions& options);

    Histogram(Histogram&& other) noexcept;
    Histogram& operator=(Histogram&& other) noexcept;
    ~Histogram();

    /// The largest count that one call takes. It is below 2^32, so no bin wraps.
    [[nodiscard]] std::uint64_t max_count() const;

    /// Bytes of scratch that serve every count up to `count`. If 0, scratch may be null.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const HistogramArguments& arguments) const;

    /// Nothing that is written may overlap another range. Refuses such overlaps, short or
    /// misaligned ranges, arguments that the options do not call for, a count past `max_count()`,
    /// and an encoder of another device. A refused call has recorded nothing.
    Result<void> record(Encoder& encoder, const HistogramArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit Histogram(std::unique_ptr<const internal::HistogramPlanner> planner);
    std::unique_ptr<const internal::HistogramPlanner> planner_;
};

}  // namespace upsweep
