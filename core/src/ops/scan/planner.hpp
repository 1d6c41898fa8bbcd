#pragma once

#include <optional>

#include "ops/scan/column_walk.hpp"
#include "ops/scan/tensor.hpp"
#include "tile/planner.hpp"
#include "upsweep/scan.hpp"

namespace upsweep::internal {

/// Cuts a scan into pieces. scan.cpp has its refusals, and planner.cpp the rest.
class ScanPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const ScanOptions& options);
    ScanPlanner(KernelFactory& factory, const Element& element, const ScanOptions& options);

    [[nodiscard]] std::uint64_t max_count() const;
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    [[nodiscard]] Explanation explain(std::uint64_t count) const;
    Result<void> check(const ScanArguments& arguments) const;
    void plan(CommandSink& sink, const ScanArguments& arguments) const;

    const DeviceBackend* device;

private:
    [[nodiscard]] const TilePlanner& main_tiles() const;
    [[nodiscard]] std::uint32_t capacity() const { return main_tiles().capacity(); }
    Result<void> check_layout(const ScanArguments& arguments) const;
    /// With the ranges of `count` elements from the place `first` in memory.
    [[nodiscard]] Piece cut(const ScanArguments& arguments, std::uint64_t first,
                            std::uint64_t count) const;
    void plan_contiguous(CommandSink& sink, const TilePlanner& tiles,
                         const ScanArguments& arguments, std::uint64_t period) const;
    void plan_columns(CommandSink& sink, const TilePlanner& tiles, const ScanArguments& arguments,
                      const Axis& axis, std::uint32_t first_column, std::uint32_t columns) const;
    [[nodiscard]] bool suits_walk(const TilePlanner& tiles, const Axis& axis,
                                  std::uint64_t lines) const;

    ScanOptions options_;
    Element element_;
    std::uint32_t walked_lines_;
    /// One workgroup's tensors have only the strided kernel, which can take any axis.
    std::optional<TilePlanner> contiguous_;
    std::optional<TilePlanner> strided_;
    std::optional<ColumnWalk> column_walk_;
};

}  // namespace upsweep::internal
