#pragma once

#include <optional>

#include "ops/sort/line_tiles.hpp"
#include "tile/path_choice.hpp"

namespace upsweep::internal {

/// What moves with the keys through the passes: at most a word.
enum class Carried { nothing, payload, indices };

/// Keys of whole words and what they carry, at one of the places where they lie.
struct SortData {
    Range keys;
    Range carried;
};

/// A radix sort of long lines, 8 bits a pass. Passes alternate between a spare copy in the scratch
/// and the data's final place. With only four slots, the spare keys and their payload share one.
class RadixPasses {
public:
    /// A call's constants, and its state and count as the kernels bind them.
    struct State {
        SortConstants constants;
        Buffers buffers;
        std::uint32_t passes = 0;
        /// In all lines.
        std::uint32_t keys = 0;
    };

    RadixPasses(KernelFactory& factory, const SortJob& job, Carried carried,
                ShortLengths short_lengths);

    [[nodiscard]] const LineTiles& tiles() const { return tiles_; }
    [[nodiscard]] bool spare_shares_slot() const {
        return scatter_.to_spare != scatter_.from_spare;
    }
    /// At the start of the scratch.
    [[nodiscard]] std::uint64_t state_words(std::uint32_t count) const;
    [[nodiscard]] Explanation explain() const;

    State prepare(CommandSink& sink, const SortCall& call) const;
    /// Ends in `home`, so `source` is the spare copy exactly if the number of passes is odd.
    void record(CommandSink& sink, State state, SortData source, const SortData& spare,
                const SortData& home) const;

private:
    struct Scatter {
        [[nodiscard]] const Parameters& parameters() const { return to_spare->parameters(); }
        [[nodiscard]] std::uint32_t tile() const { return parameters().tile(); }

        KernelPtr to_spare;
        KernelPtr from_spare;
        std::uint32_t max_workgroups = 0;
    };

    [[nodiscard]] Scatter make_scatter(KernelFactory& factory, Carried carried,
                                       TileShapes SortTuning::*shapes) const;
    [[nodiscard]] const Scatter& scatter_for(std::uint32_t count) const {
        return count <= small_count_ ? small_scatter_ : scatter_;
    }
    [[nodiscard]] bool is_single_pass() const { return choice_.path == Path::single_pass; }
    void count_digits(CommandSink& sink, const State& state) const;
    void scatter(CommandSink& sink, State state, const SortData& from, const SortData& to,
                 bool to_spare) const;

    SortJob job_;
    PathChoice choice_;
    Scatter scatter_;
    LineTiles tiles_;
    std::uint32_t max_partitions_;
    KernelPtr count_;
    KernelPtr sum_;
    Scatter small_scatter_;
    std::uint32_t small_count_ = 0;
    std::optional<Preparer> preparer_;
};

}  // namespace upsweep::internal
