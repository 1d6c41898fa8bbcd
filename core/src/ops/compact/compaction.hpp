#pragma once

#include "interface/compact.h"
#include "tile/planner.hpp"

namespace upsweep::internal {

/// What a compaction tests, and what it gives.
struct CompactionJob {
    Predicate predicate = Predicate::flag;
    /// What a comparison takes the elements for, and the host's own functions.
    Element compared = {};
    /// Of a flag, or else of an element.
    std::uint32_t tested_bytes = word_bytes;
    std::uint32_t element_bytes = word_bytes;
    bool moves_elements = true;
    /// To their range, or to the host's `store`.
    bool gives_indices = false;
    bool gpu_count = false;
    Algorithm algorithm = Algorithm::automatic;
};

/// A call whose arguments have been checked.
struct CompactionCall {
    std::uint64_t count = 0;
    Range tested = {};
    Range elements = {};
    /// These two are cut to what may be written, and are null if nothing may.
    Range output = {};
    Range indices = {};
    Range scratch = {};
    Range kept_count = {};
    Range gpu_count = {};
    std::uint64_t operand = 0;
    std::uint64_t key_mask = 0;
    /// The most elements that the host's `store` gets.
    std::uint32_t most_stores = 0;
    const CustomArguments* custom = nullptr;
};

/// A compaction's total may replace its GPU count.
void read_replaced_range(const BuiltKernel& kernel, Buffers& bound, CompactConstants& constants);

/// The kernels and the plan behind `Compact` and `KeyRuns`.
class Compaction {
public:
    Compaction(KernelFactory& factory, const CompactionJob& job);

    [[nodiscard]] const TilePlanner& tiles() const { return tiles_; }
    [[nodiscard]] std::uint64_t tested_bytes(std::uint64_t count) const {
        return count * tested_bytes_;
    }
    [[nodiscard]] std::uint64_t element_bytes(std::uint64_t count) const {
        return count * element_bytes_;
    }

    [[nodiscard]] std::uint32_t unit_bytes() const { return std::min(element_bytes_, word_bytes); }

    void plan(CommandSink& sink, const CompactionCall& call) const;

private:
    void plan_pieces(CommandSink& sink, const CompactionCall& call) const;
    [[nodiscard]] CompactConstants constants_of(const CompactionCall& call) const;

    std::uint32_t tested_bytes_;
    std::uint32_t element_bytes_;
    std::uint32_t infinity_;
    TilePlanner tiles_;
};

}  // namespace upsweep::internal
