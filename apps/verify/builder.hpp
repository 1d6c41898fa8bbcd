#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "verify/case.hpp"
#include "verify/custom_ranges.hpp"
#include "verify/trial.hpp"

namespace upsweep::verify {

/// Builds the parts of a trial that the operations have in common.
class Builder {
public:
    Builder(standalone::Gpu& gpu, const Case& description, bool gpu_count = false,
            Layout layout = Layout::flat);

    /// A copy that lives as long as the trial, so that arguments may point into it.
    [[nodiscard]] const Case& description() const { return *case_; }
    /// What the GPU count leaves of the elements, or of the segments.
    [[nodiscard]] std::uint64_t live_count() const;
    /// The words of the elements that the GPU count leaves.
    [[nodiscard]] WordSpan live(const Words& words, std::size_t element_words) const;
    /// Those that the GPU count leaves.
    [[nodiscard]] Lines lines(std::int32_t axis) const;

    Words garbage(std::size_t elements, Storage storage = {});
    Words flags(Storage storage);
    Words keys(Type type);

    [[nodiscard]] Region count_region() const;
    Range add_gpu_count();
    Range add_scratch(std::uint64_t bytes);
    Segments add_segments();
    /// Null if the custom file loads it.
    Range add_input(Region input, bool is_custom);
    /// For the custom file's `store`.
    void add_stored(CustomRanges::Buffer buffer, Region output, std::size_t elements);
    /// Fills it with garbage first.
    Range add_output(Region output, std::size_t elements);
    /// Gives the input's range and the output's.
    std::pair<Range, Range> add_pair(Region input, Region output, bool in_place);
    /// Gives the range that receives `count`, and the GPU count's, which in place is the same.
    std::pair<Range, Range> add_counts(std::string_view name, std::size_t count);

    /// The builder is spent afterwards.
    template <typename Operation, typename Arguments>
    Trial finish(const Operation& operation, Arguments arguments) {
        if constexpr (requires { arguments.custom; }) {
            arguments.custom = custom_.arguments();
        }
        trial.set_call([&operation, arguments, pointed_into = case_](Encoder& encoder) {
            return operation.record(encoder, arguments);
        });
        return std::move(trial);
    }

    Trial trial;
    Random random;

private:
    [[nodiscard]] std::uint64_t most_count() const;

    std::shared_ptr<const Case> case_;
    bool gpu_count_;
    Layout layout_;
    CustomRanges custom_;
};

}  // namespace upsweep::verify
