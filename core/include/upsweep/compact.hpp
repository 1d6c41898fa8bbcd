#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class CompactPlanner;
}  // namespace internal

/// Which elements stay. Floats compare as in IEEE 754: -0 equals +0, and a NaN is only `not_equal`.
enum class Keep {
    /// Those with a non-zero flag in `CompactArguments::flags`, or that a custom `keep` chooses.
    flagged,
    /// Those that compare so with `CompactArguments::operand`.
    equal,
    not_equal,
    less,
    greater_equal,
    greater,
    less_equal,
};

struct CompactOptions {
    /// What a comparison takes the elements for, which is no vector. `Keep::flagged` takes any
    /// type, and only its size counts. f64 needs no device feature.
    Type type = Type::u32;
    Keep keep = Keep::flagged;
    /// With flags and a type of 32 bits, an element may be 1 to 16 of those. Otherwise it is 1.
    std::uint32_t element_words = 1;
    /// Every call gives `CompactArguments::gpu_count`.
    bool gpu_count = false;
    Algorithm algorithm = Algorithm::automatic;
    /// `CompactArguments::flags` are bytes, rather than u32.
    bool byte_flags = false;
    /// Every call gives `CompactArguments::indices`, and may leave out `output`. With flags it may
    /// then leave out `input` too.
    bool indices = false;
    /// Every call gives `CompactArguments::written_count`, which takes one more small dispatch.
    bool written_count = false;
    /// Its `keep` replaces the flags, and its `store` both the output and the indices. Not needed
    /// after `create`.
    const CustomOperator* custom = nullptr;
};

/// Offsets are multiples of 4, or of a narrow type's size. A range may be longer than the call
/// needs, and null if it needs none. One with a size and no buffer is refused.
struct CompactArguments {
    Range input = {};
    /// Room for `count` elements, or for `capacity`. What lies past the kept ones is left as it
    /// was.
    Range output = {};
    /// Elements. With a GPU count, the most that it can be.
    std::uint64_t count = 0;
    /// `scratch_size(count)` bytes, which may hold anything.
    Range scratch = {};
    /// Receives the number of kept elements, as one u32.
    Range kept_count = {};
    /// A u32 or a byte for each element.
    Range flags = {};
    /// The right-hand side of a comparison, with the elements' own size.
    Value operand = {};
    /// One u32, clamped to `count`.
    Range gpu_count = {};
    /// Receives the kept elements' indices as u32, and needs room for as many as `output`.
    Range indices = {};
    /// The most elements and indices to write, or calls of `store`. `kept_count` still counts all
    /// that are kept.
    std::optional<std::uint64_t> capacity = std::nullopt;
    /// Receives the kept count clamped to `capacity`, as one u32, which an indirect draw can take.
    Range written_count = {};
    CustomArguments custom = {};
};

/// A stable compaction. It is immutable; keep it until the work that it recorded is done.
class Compact {
public:
    /// Compiles the kernels. Refuses options that do not go together, and a single pass on a device
    /// without it.
    static Result<Compact> create(const Device& device, const CompactOptions& options = {});

    Compact(Compact&& other) noexcept;
    Compact& operator=(Compact&& other) noexcept;
    ~Compact();

    /// The largest count that one call takes. The input must fit a binding.
    [[nodiscard]] std::uint64_t max_count() const;

    /// Bytes of scratch that serve every count up to `count`. If 0, scratch may be null.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const CompactArguments& arguments) const;

    /// `kept_count` may be `gpu_count`. Nothing else that is written may overlap another range.
    /// Refuses such overlaps, short or misaligned ranges, arguments that the options do not call
    /// for, a count past `max_count()`, and an encoder of another device. A refused call has
    /// recorded nothing.
    Result<void> record(Encoder& encoder, const CompactArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit Compact(std::unique_ptr<const internal::CompactPlanner> planner);
    std::unique_ptr<const internal::CompactPlanner> planner_;
};

}  // namespace upsweep
