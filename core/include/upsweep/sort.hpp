#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class SortPlanner;
}  // namespace internal

struct SortOptions {
    /// The keys: any scalar type but `flag`. -0 equals +0. All NaNs are equal, and greater than
    /// every number. Every key keeps its bits, so f64 needs no device feature.
    Type type = Type::u32;
    /// 32-bit words that move with each key: 0 to 16.
    std::uint32_t payload_words = 0;
    /// Equal keys keep their order either way.
    bool descending = false;
    /// Every call gives `SortArguments::gpu_count`. Not for tensors.
    bool gpu_count = false;
    Algorithm algorithm = Algorithm::automatic;
    /// `flat`, `segments`, or `tensor_axis`, which sorts each line along the last axis.
    Layout layout = Layout::flat;
    /// Every call gives `SortArguments::indices`, and may leave out `output`.
    bool indices = false;
};

/// Offsets are multiples of 4, or of a narrow type's size. A range may be longer than the call
/// needs, and null if it needs none. One with a size and no buffer is refused.
struct SortArguments {
    Range input = {};
    Range output = {};
    /// Keys. With a GPU count, the most that it can be.
    std::uint64_t count = 0;
    /// `scratch_size(count)` bytes, which may hold anything.
    Range scratch = {};
    Range payload_input = {};
    Range payload_output = {};
    /// Orders unsigned keys by these bits alone, in fewer passes.
    std::optional<BitRange> bits = std::nullopt;
    /// One u32, clamped to `count`. Output past it is left as it was. With segments, it counts
    /// those.
    Range gpu_count = {};
    /// The tensor's extents, whose product is `count`.
    Span<std::uint64_t> shape = {};
    Segments segments = {};
    /// Receives for each sorted key, as a u32, where it was in its line or segment.
    Range indices = {};
};

/// A stable sort. It is immutable; keep it until the work that it recorded is done.
class Sort {
public:
    /// Compiles the kernels. Refuses other key types, a wider payload, and a single pass on a
    /// device without it.
    static Result<Sort> create(const Device& device, const SortOptions& options = {});

    Sort(Sort&& other) noexcept;
    Sort& operator=(Sort&& other) noexcept;
    ~Sort();

    /// The largest count that one call takes. Each array must fit a binding, where narrow keys
    /// count as 4 bytes. On a device with only four bindings, the keys and one word of payload or
    /// index must fit one together.
    [[nodiscard]] std::uint64_t max_count() const;

    /// The most segments that one call takes. 0 without `Layout::segments`.
    [[nodiscard]] std::uint64_t max_segments() const;

    /// Bytes of scratch that serve every count up to `count`. If 0, scratch may be null. It is
    /// one copy of the keys and the payload, plus at most an eighth of the keys and 9 KB. Indices,
    /// narrow keys, lines and segments need more.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const SortArguments& arguments) const;

    /// `output` may be `input`, and `payload_output` may be `payload_input`; an input that is not
    /// an output stays unchanged. Nothing else that is written may overlap another range. Refuses
    /// such overlaps, short or misaligned ranges, arguments that the options do not call for, bits
    /// that are empty or outside the key, a count past `max_count()`, and an encoder of another
    /// device. A refused call has recorded nothing.
    Result<void> record(Encoder& encoder, const SortArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit Sort(std::unique_ptr<const internal::SortPlanner> planner);
    std::unique_ptr<const internal::SortPlanner> planner_;
};

}  // namespace upsweep
