#pragma once

#include <optional>

#include "interface/sort.h"
#include "ops/sort/job.hpp"
#include "tile/staging_kernels.hpp"

namespace upsweep::internal {

/// Cuts a call's long lines into partitions. For segments, a survey on the GPU does.
class Partitions {
public:
    /// Rows and segments up to `short_length` get none.
    Partitions(KernelFactory& factory, const SortJob& job, std::uint32_t tile,
               std::uint32_t short_length);

    /// For any lines with this many keys in all. It never falls as the count grows.
    [[nodiscard]] std::uint32_t most(std::uint32_t count) const;
    /// The scratch's header, and what a survey writes behind it.
    [[nodiscard]] std::uint32_t scratch_words_for(std::uint32_t count) const;
    /// Has all that describes the partitions.
    [[nodiscard]] SortConstants constants(const SortCall& call) const;
    [[nodiscard]] std::uint32_t workgroups(const SortConstants& constants) const;

    /// For segments. Gives their heads.
    Range survey(CommandSink& sink, const SortCall& call) const;

private:
    [[nodiscard]] std::uint32_t partition_length(std::uint32_t count) const;

    Lines lines_;
    std::uint32_t tile_;
    std::uint32_t short_length_;
    std::uint32_t max_partitions_;
    std::uint32_t max_workgroups_;
    std::optional<Preparer> clearer_;
    KernelPtr survey_;
};

}  // namespace upsweep::internal
