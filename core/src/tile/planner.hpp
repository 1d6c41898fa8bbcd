#pragma once

#include <memory>
#include <vector>

#include "tile/path_choice.hpp"
#include "tile/pieces.hpp"
#include "tile/strategy.hpp"

namespace upsweep::internal {

/// Compiles the strategies that a job can reach, and sends each piece down the first that takes it.
class TilePlanner {
public:
    TilePlanner(KernelFactory& factory, const TileJob& job, const PathChoice& choice);

    /// The most elements of a piece, and of one of its line sets. A flat piece is one line set.
    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }
    [[nodiscard]] std::uint32_t line_set_capacity() const { return line_set_capacity_; }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;
    [[nodiscard]] Explanation explain(std::uint64_t count) const;

    [[nodiscard]] Route route(const Extent& extent) const;

    template <typename Constants>
    void record(CommandSink& sink, const Route& route, const Piece& piece,
                Constants constants) const {
        // A build without the paths has only the counters, whose four ranges always have slots.
        Buffers bound = piece.buffers;
        if constexpr (UPSWEEP_HAS_PATHS) {
            bound = staging_.bring_in(sink, *route.kernel, piece, route.scratch);
        }
        read_replaced_range(*route.kernel, bound, constants);
        if (route.first_pass != nullptr) {
            route.first_pass->dispatch(sink, bound, constants, route.workgroups);
        }
        route.kernel->dispatch(sink, bound, constants, route.workgroups);
        if constexpr (UPSWEEP_HAS_PATHS) {
            staging_.take_out(sink, bound, piece);
        }
    }

private:
    /// At any misalignment.
    static std::uint32_t one_tile_count(const Parameters& kernel) {
        return kernel.tile() - (kernel.aligned_output ? kernel.vector_length - 1 : 0);
    }

    /// Those of several workgroups. Returns a kernel that can serve one workgroup too, or null.
    KernelPtr add_large_paths(KernelFactory& factory, const TileJob& job, const PathChoice& choice);
    KernelPtr add(MadeStrategy made, KernelFactory& factory, const TileJob& job, bool clears);
    void add_one_workgroup(KernelFactory& factory, const TileJob& job, KernelPtr kernel);

    const char* reason_;
    Path large_path_;
    std::uint32_t capacity_;
    std::uint32_t line_set_capacity_;
    /// Calls of up to this many elements need no scratch, if there are any such.
    std::optional<std::uint32_t> scratchless_count_;
    std::vector<std::unique_ptr<const Strategy>> strategies_;
    Staging staging_;
};

}  // namespace upsweep::internal
