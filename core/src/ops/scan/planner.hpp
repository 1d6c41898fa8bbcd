#pragma once

#include <optional>

#include "ops/scan/least_part.hpp"
#include "ops/scan/plans.hpp"

namespace upsweep::internal {

/// Sends a call to the plan that suits it. scan.cpp has its refusals, views.cpp what only tensors
/// and strides need, and planner.cpp the rest.
class ScanPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const ScanOptions& options);
    ScanPlanner(KernelFactory& factory, const Element& element, const ScanOptions& options);
    /// Not inline, since each of its copies would add 3 KB to a host.
    ~ScanPlanner();

    [[nodiscard]] std::uint64_t max_count() const;
    [[nodiscard]] std::uint64_t max_segments() const { return max_segments_; }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    [[nodiscard]] Explanation explain(std::uint64_t count) const;
    Result<void> check(const ScanArguments& arguments) const;
    void plan(CommandSink& sink, const ScanArguments& arguments) const;

    const DeviceBackend* device;

private:
    /// What a call's shape and strides ask of its ranges.
    struct Sizes {
        std::uint64_t input_bytes = 0;
        std::uint64_t output_bytes = 0;
        std::uint64_t lines = 1;
        /// The output's elements lie in the gaps between the input's.
        bool interleave = false;
    };

    [[nodiscard]] bool is_tensor() const { return options_.layout == Layout::tensor_axis; }
    /// The arguments' shape, axis and strides have passed their checks.
    [[nodiscard]] View view_of(const ScanArguments& arguments) const;
    Result<void> check_declarations(const ScanArguments& arguments) const;
    Result<Sizes> check_sizes(const ScanArguments& arguments) const;
    Result<Sizes> check_view(const ScanArguments& arguments) const;

    ScanOptions options_;
    Element element_;
    std::uint64_t max_segments_;
    /// Kernels in place have one slot for the input and the output, so they are other kernels.
    ScanPlans out_of_place_;
    std::optional<ScanPlans> in_place_;
};

}  // namespace upsweep::internal
