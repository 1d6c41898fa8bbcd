#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class ScanPlanner;
}  // namespace internal

enum class Kind { inclusive, exclusive };

struct ScanOptions {
    Type type = Type::u32;
    Kind kind = Kind::inclusive;
    Op op = Op::add;
    /// Its operator, if it has one, stands in for `type` and `op`, which keep their defaults. Its
    /// `load` replaces the input and its `store` the output, in the flat layout and not in place.
    /// Not needed after `create`.
    const CustomOperator* custom = nullptr;
    Layout layout = Layout::flat;
    /// From the last element to the first. Flat and tensor layouts, with a CPU count. It is
    /// fastest if the data ends on a multiple of 16 bytes.
    bool reverse = false;
    /// Lets the output be the input. Their elements have one size, and their strides agree. Such
    /// calls have kernels of their own, so `create` takes up to twice as long.
    bool in_place = false;
    /// Every call gives `ScanArguments::gpu_count`. Flat, head-flag and segment layouts.
    bool gpu_count = false;
    /// The same bits on every run and device. Flat f32 sums.
    bool reproducible = false;
    Algorithm algorithm = Algorithm::automatic;
    /// `type`, or a wider one that holds all its values and is not f64. Sums and products of 8- and
    /// 16-bit integers need it: a wider type, or `type` to wrap. Otherwise the default is `type`,
    /// and u32 for flags.
    std::optional<Type> output_type = std::nullopt;
    /// `ScanArguments::heads` are bytes, rather than u32.
    bool byte_flags = false;
    /// Lets calls give strides. Flat and tensor layouts, with a CPU count.
    bool strided = false;
    /// Lets a tensor's calls give `initial` and `total`.
    bool line_carries = false;
    /// If no input is negative, no output is below the one before, and a 0 repeats it. Forward sums
    /// of f32, f16 and bf16, flat or along the last axis, and not `reproducible`.
    bool monotone = false;
};

/// Offsets are multiples of 4, or of a narrow type's size. A range may be longer than the call
/// needs, and null if it needs none. One with a size and no buffer is refused.
struct ScanArguments {
    Range input = {};
    Range output = {};
    /// Elements. With a GPU count, the most that it can be.
    std::uint64_t count = 0;
    /// `scratch_size(count)` bytes, which may hold anything.
    Range scratch = {};
    /// `Layout::segments` takes only a CPU value, which starts each segment.
    Initial initial = {};
    /// If given, receives the initial value combined with all elements, or the last segment's
    /// total, in the accumulator's type. For a tensor that is an element for each line.
    /// `Layout::segments` has none.
    Range total = {};
    /// One u32, clamped to `count`. Output past it is left as it was. With segments, it counts
    /// those, and the scan still clears one bit of scratch for each of `count` elements.
    Range gpu_count = {};
    /// A u32 or a byte for each element. Unless it is 0, the element starts a segment, from
    /// the identity, at index 0 too.
    Range heads = {};
    /// Ascending indices up to `count`, which may repeat. A reset at i falls before element i,
    /// and starts from the identity; one at `count` makes the total the identity. One dispatch
    /// takes 20 distinct resets less the element's words, and a longer list takes more dispatches.
    Span<std::uint64_t> resets = {};
    /// The tensor's extents, whose product is `count`. A flat scan with `strided` takes them whole,
    /// in C order.
    Span<std::uint64_t> shape = {};
    /// Only `Layout::tensor_axis` lets it be set. A negative axis counts from the last.
    Settable<std::int32_t> axis = {};
    Strides input_strides = {};
    Strides output_strides = {};
    /// The scratch has one bit for each element, which two small dispatches set from these.
    Segments segments = {};
    CustomArguments custom = {};
};

/// A prefix scan. It is immutable; keep it until the work that it recorded is done.
class Scan {
public:
    /// Compiles the kernels. Refuses options that do not go together, and f64 or a single pass on a
    /// device without them.
    static Result<Scan> create(const Device& device, const ScanOptions& options = {});

    Scan(Scan&& other) noexcept;
    Scan& operator=(Scan&& other) noexcept;
    ~Scan();

    /// The largest count that one call takes.
    [[nodiscard]] std::uint64_t max_count() const;

    /// The most segments that one call takes. 0 without `Layout::segments`.
    [[nodiscard]] std::uint64_t max_segments() const;

    /// Bytes of scratch that serve every count up to `count`. If 0, scratch may be null.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const ScanArguments& arguments) const;

    /// `total` may be the range in `initial`, and with `in_place` `output` may be `input`. With
    /// strides, its elements may lie in the gaps of the input's. Nothing else that is written may
    /// overlap another range. Refuses such overlaps, short or misaligned ranges, arguments that the
    /// options do not call for, unsorted resets, a shape that does not match, a count past
    /// `max_count()`, and an encoder of another device. A refused call has recorded nothing.
    Result<void> record(Encoder& encoder, const ScanArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit Scan(std::unique_ptr<const internal::ScanPlanner> planner);
    std::unique_ptr<const internal::ScanPlanner> planner_;
};

}  // namespace upsweep
