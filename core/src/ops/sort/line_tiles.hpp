#pragma once

#include <optional>

#include "interface/sort.h"
#include "ops/sort/job.hpp"
#include "tile/staging_kernels.hpp"

namespace upsweep::internal {

/// Cuts a call's long lines into tiles. For segments, a survey on the GPU does.
class LineTiles {
public:
    /// What a survey leaves for the sorts in shared memory.
    struct Survey {
        Range heads;
        /// Not given if there can be none.
        Range medium_lines;
    };

    /// Segments have tiles of `segment_tile` keys. Each line has `histogram_words` of the scratch.
    LineTiles(KernelFactory& factory, const SortJob& job, std::uint32_t segment_tile,
              ShortLengths short_lengths, std::uint32_t histogram_words);

    /// For any long lines with this many keys in all. It never falls as the count grows.
    [[nodiscard]] std::uint32_t most(std::uint32_t count, std::uint32_t tile) const;
    /// The words of the scratch that lie before the tiles' counts, at most.
    [[nodiscard]] std::uint32_t most_leading_words(std::uint32_t count) const;
    /// Has all that describes the tiles and the scratch.
    [[nodiscard]] SortConstants constants(const SortCall& call, std::uint32_t tile) const;

    Survey survey(CommandSink& sink, const SortCall& call) const;

private:
    [[nodiscard]] std::uint32_t most_lines(std::uint32_t count) const;
    [[nodiscard]] std::uint32_t most_medium_lines(std::uint32_t count) const;
    [[nodiscard]] std::uint32_t first_line(std::uint32_t count) const;
    [[nodiscard]] std::uint32_t first_histogram(std::uint32_t count) const;

    Lines lines_;
    std::uint32_t segment_tile_;
    ShortLengths short_lengths_;
    std::uint32_t histogram_words_;
    std::uint32_t max_workgroups_;
    std::optional<Preparer> clearer_;
    KernelPtr survey_;
};

}  // namespace upsweep::internal
