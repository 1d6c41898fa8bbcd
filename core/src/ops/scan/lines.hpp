#pragma once

#include <optional>

#include "ops/boxes.hpp"
#include "ops/piece_limit.hpp"
#include "ops/scan/column_walk.hpp"
#include "tile/planner.hpp"
#include "upsweep/scan.hpp"

namespace upsweep::internal {

/// The scan of a view, box by box. Boxes that share lines hand each other a carry for each.
class LineScan {
public:
    LineScan(KernelFactory& factory, const TileJob& job, const ScanOptions& options,
             const PathChoice& choice);

    [[nodiscard]] const TilePlanner& tiles() const { return tiles_; }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    /// Refuses a view that would take too many pieces.
    Result<void> check(const ScanArguments& arguments, const View& view) const;
    void plan(CommandSink& sink, const ScanArguments& arguments, const View& view) const;

private:
    struct Cut;

    /// The most lines whose carries the scratch holds.
    [[nodiscard]] std::uint32_t carried_lines(std::uint64_t count) const;
    [[nodiscard]] std::uint32_t first_carry_word(std::uint64_t count) const;
    [[nodiscard]] std::uint64_t longest_line_part(const View& view) const;
    /// Sets the rules that follow from the order of the cut's view, and folds that.
    void fit(Cut& cut, std::uint64_t count) const;
    /// In the order that takes the fewest pieces, where the call leaves that free.
    [[nodiscard]] Cut cut_of(const ScanArguments& arguments, const View& view) const;
    [[nodiscard]] LinesConstants constants_of(const Box& box, const Extent& extent) const;
    /// The parts of the caller's ranges that a box has.
    [[nodiscard]] Buffers buffers_of(const ScanArguments& arguments, const Box& box,
                                     const Extent& extent) const;
    void record(CommandSink& sink, const ScanArguments& arguments, const Box& box,
                Extent extent) const;

    ScanOptions options_;
    Element element_;
    bool is_one_workgroup_;
    std::uint32_t max_carries_;
    TilePlanner tiles_;
    BoxRules rules_;
    PieceLimit piece_limit_;
    std::optional<ColumnWalk> walk_;
    std::optional<Copier> copier_;
};

}  // namespace upsweep::internal
