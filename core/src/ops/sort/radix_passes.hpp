#pragma once

#include <optional>

#include "ops/sort/partitions.hpp"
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
    };

    RadixPasses(KernelFactory& factory, const SortJob& job, Carried carried,
                std::uint32_t short_length);

    [[nodiscard]] const Partitions& partitions() const { return partitions_; }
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
        Scatter() = default;
        Scatter(KernelFactory& factory, const Parameters& parameters);
        [[nodiscard]] std::uint32_t tile() const { return to_spare->parameters().tile(); }

        KernelPtr to_spare;
        KernelPtr from_spare;
    };

    [[nodiscard]] const Scatter& scatter_for(std::uint32_t count) const {
        return count <= small_count_ ? small_scatter_ : scatter_;
    }
    [[nodiscard]] bool is_single_pass() const { return choice_.path == Path::single_pass; }
    [[nodiscard]] std::uint32_t first_counts(std::uint32_t count) const;
    void scatter(CommandSink& sink, State state, const SortData& from, const SortData& to,
                 bool to_spare) const;

    SortJob job_;
    PathChoice choice_;
    Parameters shape_;
    Partitions partitions_;
    std::uint32_t max_single_pass_workgroups_ = 0;
    KernelPtr count_;
    KernelPtr sum_;
    Scatter scatter_;
    Scatter small_scatter_;
    std::uint32_t small_count_ = 0;
    std::optional<Preparer> preparer_;
};

}  // namespace upsweep::internal
