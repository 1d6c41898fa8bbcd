#pragma once

#include "interface/reduce_lines.h"
#include "ops/reduce/reduction.hpp"
#include "tile/staging.hpp"

namespace upsweep::internal {

/// The threads of a group, which reduces one line, and how many groups are interleaved.
struct GroupShape {
    std::uint32_t size = 1;
    std::uint32_t columns = 1;
};

/// One dispatch. It has a part for each group, beside the tasks that take a whole workgroup.
struct LinePass {
    GroupShape groups = {};
    std::uint32_t parts = 0;
    std::uint32_t whole_tasks = 0;
};

/// What one piece of a call asks of the kernel.
struct LineWork {
    /// Its buffers hold the output and the indices, where the call gives them.
    Piece piece = {};
    /// All but the groups, and the duties that follow from the buffers.
    ReduceLinesConstants constants = {};
    /// The partials and carries that the scratch holds.
    std::uint32_t partial_cells = 0;
    LinePass elements = {};
    /// Only if there are several chunks.
    LinePass partials = {};
};

/// The module reduce_lines, compiled for one way to find lines.
class LineKernel {
public:
    /// `strided`: a line's elements need not be neighbours. `gathers`: it takes only work that it
    /// `can_gather`.
    LineKernel(KernelFactory& factory, const ReduceJob& job, ResultFor unit, bool strided,
               bool gathers = false);

    [[nodiscard]] std::uint32_t threads() const { return kernel_->parameters().threads; }
    /// The elements that a thread has in flight.
    [[nodiscard]] std::uint32_t batch() const { return kernel_->parameters().tile() / threads(); }
    [[nodiscard]] std::uint32_t partial_words() const {
        return kernel_->parameters().own<ReduceLinesParameters>().partial_words;
    }
    /// The workgroups that fill the device.
    [[nodiscard]] std::uint32_t ample_workgroups() const { return ample_workgroups_; }

    /// Groups of at least `wanted` threads, enlarged to use those left over.
    [[nodiscard]] GroupShape groups_for(std::uint64_t wanted, std::uint32_t columns = 1) const;
    [[nodiscard]] std::uint32_t in_workgroup(const GroupShape& groups) const {
        return threads() / (groups.size * groups.columns) * groups.columns;
    }
    /// The chunks that a kernel which gathers can take at one time.
    [[nodiscard]] std::uint32_t resident_chunks() const { return gathered_workgroups_; }
    /// Whether one dispatch suits a line that is cut into so many chunks.
    [[nodiscard]] bool can_gather(std::uint64_t length, std::uint32_t chunks) const;
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t partial_cells) const;

    void record(CommandSink& sink, const LineWork& work) const;

private:
    void record_turn(CommandSink& sink, const LineWork& work, Buffers bound,
                     std::uint32_t duties) const;
    void dispatch(CommandSink& sink, const Buffers& bound, ReduceLinesConstants constants,
                  const LinePass& pass) const;

    std::uint32_t ample_workgroups_;
    std::uint32_t max_workgroups_;
    std::uint32_t gathered_batches_ = 0;
    std::uint32_t gathered_workgroups_ = 0;
    KernelPtr kernel_;
    Staging staging_;
};

/// Gives the constants a CPU value to start from, if there is one.
void start_from_value(ReduceLinesConstants& constants, const Initial& initial);

}  // namespace upsweep::internal
