#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class TopKPlanner;
}  // namespace internal

/// These mean what they do in `SortOptions`.
struct TopKOptions {
    Type type = Type::u32;
    std::uint32_t payload_words = 0;
    /// Takes the greatest keys.
    bool descending = false;
    /// Every call gives `TopKArguments::indices`, and may leave out `output`.
    bool indices = false;
};

/// Offsets are multiples of 4, or of a narrow type's size. A range may be longer than the call
/// needs, and null if it needs none. One with a size and no buffer is refused.
struct TopKArguments {
    Range input = {};
    /// Receives `k` keys for each line, as do `payload_output` and `indices`.
    Range output = {};
    /// Keys in the input.
    std::uint64_t count = 0;
    /// `scratch_size(arguments)` bytes, which may hold anything.
    Range scratch = {};
    /// It must be set, from 0 to the length of a line.
    Settable<std::uint64_t> k = {};
    /// The tensor's extents, whose product is `count`. Lines lie along the last axis. Without a
    /// shape, the input is one line.
    Span<std::uint64_t> shape = {};
    Range indices = {};
    Range payload_input = {};
    Range payload_output = {};
    /// Orders unsigned keys by these bits alone.
    std::optional<BitRange> bits = std::nullopt;
};

/// The first k keys of each line's stable sort. It is immutable; keep it until the work that it
/// recorded is done.
class TopK {
public:
    /// Compiles the kernels. Refuses the key types and payloads that a sort refuses.
    static Result<TopK> create(const Device& device, const TopKOptions& options = {});

    TopK(TopK&& other) noexcept;
    TopK& operator=(TopK&& other) noexcept;
    ~TopK();

    /// The largest count that one call takes, which is limited as in a sort.
    [[nodiscard]] std::uint64_t max_count() const;

    /// Bytes of scratch that serve every count up to `count`. If 0, scratch may be null.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Bytes that serve this `count`, `shape` and `k`, which is far less where `k` is small.
    [[nodiscard]] std::uint64_t scratch_size(const TopKArguments& arguments) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const TopKArguments& arguments) const;

    /// Nothing that is written may overlap another range. Refuses such overlaps, short or
    /// misaligned ranges, arguments that the options do not call for, a `k` past the length of a
    /// line, a shape that does not match, a count past `max_count()`, and an encoder of another
    /// device. A refused call has recorded nothing.
    Result<void> record(Encoder& encoder, const TopKArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit TopK(std::unique_ptr<const internal::TopKPlanner> planner);
    std::unique_ptr<const internal::TopKPlanner> planner_;
};

}  // namespace upsweep
