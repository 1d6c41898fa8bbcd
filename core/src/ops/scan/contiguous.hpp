#pragma once

#include <optional>

#include "ops/scan/marks.hpp"
#include "tile/planner.hpp"
#include "upsweep/scan.hpp"

namespace upsweep::internal {

/// The scan of elements that lie side by side.
class ContiguousScan {
public:
    ContiguousScan(KernelFactory& factory, const Element& element, const ScanOptions& options,
                   const PathChoice& choice);

    [[nodiscard]] const TilePlanner& tiles() const { return tiles_; }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    /// A tensor starts again after each `period` elements. Other layouts' kernels ignore it.
    void plan(CommandSink& sink, const ScanArguments& arguments, std::uint64_t period) const;

private:
    /// They lie behind the tiles' part of the scratch.
    [[nodiscard]] Range marks_of(const ScanArguments& arguments) const;
    void add_data(FlatPiece& piece, std::uint64_t first, const ScanArguments& arguments) const;

    ScanOptions options_;
    Element element_;
    TilePlanner tiles_;
    /// For `Layout::segments`.
    std::optional<HeadMarker> marker_;
};

}  // namespace upsweep::internal
