#pragma once

#include <cstdint>
#include <memory>

#include "upsweep/compute.hpp"
#include "upsweep/types.hpp"

namespace upsweep {

namespace internal {
class DispatchSizePlanner;
}  // namespace internal

struct DispatchSizeOptions {
    /// The items that each workgroup of the host's kernel takes.
    std::uint32_t items_per_workgroup = 1;
};

/// Offsets are multiples of 4.
struct DispatchSizeArguments {
    /// One u32 that counts items, clamped to `count`.
    Range gpu_count = {};
    /// Receives three u32, X, Y and 1, none past the device's limit. X is 0 if there are no items.
    /// A workgroup's number is x + y X; those past the last item must do nothing.
    Range output = {};
    /// The most items that there can be.
    std::uint64_t count = 0;
};

/// Turns a GPU count into an indirect dispatch's arguments. It is immutable; keep it until the work
/// that it recorded is done.
class DispatchSize {
public:
    /// Compiles the kernel. Refuses workgroups that take no items.
    static Result<DispatchSize> create(const Device& device,
                                       const DispatchSizeOptions& options = {});

    DispatchSize(DispatchSize&& other) noexcept;
    DispatchSize& operator=(DispatchSize&& other) noexcept;
    ~DispatchSize();

    /// The largest count that one call takes.
    [[nodiscard]] std::uint64_t max_count() const;

    /// Always 0.
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Gives `record`'s refusals of the arguments, on any thread.
    Result<void> check(const DispatchSizeArguments& arguments) const;

    /// Refuses ranges that overlap or are short or misaligned, a count past `max_count()`, and an
    /// encoder of another device. A refused call has recorded nothing.
    Result<void> record(Encoder& encoder, const DispatchSizeArguments& arguments) const;

private:
    friend struct internal::Access;
    explicit DispatchSize(std::unique_ptr<const internal::DispatchSizePlanner> planner);
    std::unique_ptr<const internal::DispatchSizePlanner> planner_;
};

}  // namespace upsweep
