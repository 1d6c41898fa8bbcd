#pragma once

#include "tile/planner.hpp"
#include "upsweep/scan.hpp"

namespace upsweep::internal {

/// The scan of elements that lie side by side.
class ContiguousScan {
public:
    ContiguousScan(KernelFactory& factory, const Element& element, const ScanOptions& options,
                   const PathChoice& choice);

    [[nodiscard]] const TilePlanner& tiles() const { return tiles_; }
    /// A tensor starts again after each `period` elements. Other layouts' kernels ignore it.
    void plan(CommandSink& sink, const ScanArguments& arguments, std::uint64_t period) const;

private:
    void add_data(FlatPiece& piece, const ScanArguments& arguments) const;

    ScanOptions options_;
    Element element_;
    TilePlanner tiles_;
};

}  // namespace upsweep::internal
