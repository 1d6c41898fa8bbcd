#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class ReducePlanner;
}  // namespace internal

struct ReduceOptions {
    Type type = Type::u32;
    Op op = Op::add;
    /// Its operator, if it has one, stands in for `type` and `op`, which keep their defaults. Its
    /// `load` replaces the input, in the flat layout. Not needed after `create`.
    const CustomOperator* custom = nullptr;
    /// Every call gives `ReduceArguments::gpu_count`. Not for tensors or strides.
    bool gpu_count = false;
    /// `type`, or a wider one that holds all its values and is not f64. Sums and products of 8- and
    /// 16-bit integers need it: a wider type, or `type` to wrap. Otherwise the default is `type`,
    /// and u32 for flags. For argmin and argmax it is always `type`.
    std::optional<Type> output_type = std::nullopt;
    /// `flat`, `tensor_axis` or `segments`.
    Layout layout = Layout::flat;
    /// Lets calls give strides. Flat and tensor layouts.
    bool strided = false;
};

/// Offsets are multiples of 4, or of a narrow type's size. A range may be longer than the call
/// needs, and null if it needs none. One with a size and no buffer is refused.
struct ReduceArguments {
    Range input = {};
    /// Receives one element, or one for each line or segment: the initial value combined with the
    /// input, in order. For argmin and argmax it is optional, and receives the chosen elements as
    /// they are; where there is none, it is left as it was.
    Range output = {};
    /// Elements. With a GPU count, the most that it can be.
    std::uint64_t count = 0;
    /// `scratch_size(count)` bytes, which may hold anything.
    Range scratch = {};
    /// Segments take only a CPU value, and argmin and argmax none.
    Initial initial = {};
    /// One u32, clamped to `count`. With segments, it counts those.
    Range gpu_count = {};
    /// The tensor's extents, whose product is `count`. A flat reduction takes them whole.
    Span<std::uint64_t> shape = {};
    /// Only `Layout::tensor_axis` lets it be set. A negative axis counts from the last.
    Settable<std::int32_t> axis = {};
    Strides input_strides = {};
    /// For the axes of `shape` other than `axis`. They apply to `output`, and not to `indices`.
    Strides output_strides = {};
    Segments segments = {};
    /// For argmin and argmax: receives a u32 for each line or segment, counted from its start.
    Range indices = {};
    CustomArguments custom = {};
};

/// A reduction. It is immutable; keep it until the work that it recorded is done.
class Reduce {
public:
    /// Compiles the kernels. Refuses options that do not go together, and f64 on a device without
    /// it.
    static Result<Reduce> create(const Device& device, const ReduceOptions& options = {});

    Reduce(Reduce&& other) noexcept;
    Reduce& operator=(Reduce&& other) noexcept;
    ~Reduce();

    /// The largest count that one call takes.
    [[nodiscard]] std::uint64_t max_count() const;

    /// The most segments that one call takes. 0 without `Layout::segments`.
    [[nodiscard]] std::uint64_t max_segments() const;

    /// Bytes of scratch that serve every count up to `count`. If 0, scratch may be null.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const ReduceArguments& arguments) const;

    /// `output` may be the range in `initial`. Nothing else that is written may overlap another
    /// range. Refuses such overlaps, short or misaligned ranges, arguments that the options do not
    /// call for, a count past `max_count()`, and an encoder of another device. A refused call has
    /// recorded nothing.
    Result<void> record(Encoder& encoder, const ReduceArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit Reduce(std::unique_ptr<const internal::ReducePlanner> planner);
    std::unique_ptr<const internal::ReducePlanner> planner_;
};

}  // namespace upsweep
