#include "ops/fold.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

class Radices {
public:
    /// Adds a higher digit, whose extent is above 1. Gives whether the word had room for it.
    [[nodiscard]] bool append(std::uint64_t extent) {
        if (extent - 1 > word_bits - used_bits_) {
            return false;
        }
        used_bits_ += static_cast<std::uint32_t>(extent - 1);
        word_ |= 1U << (used_bits_ - 1);
        return true;
    }

    [[nodiscard]] std::uint32_t word() const { return word_; }

private:
    static constexpr std::uint32_t word_bits = 32;

    std::uint32_t word_ = 0;
    std::uint32_t used_bits_ = 0;
};

/// Whether one step along `outer` passes just over all of `inner`.
bool nests_in(const Dimension& inner, const Dimension& outer, Measure measure) {
    return outer.stride.*measure == inner.extent * inner.stride.*measure;
}

}  // namespace

Fold::Fold(const View& view, std::size_t from, Reversal reversal, const BoxRules& rules)
    : dimension(view.others[from]), first(from) {
    Radices radices;
    if (!radices.append(dimension.extent)) {
        return;
    }
    for (; first + count < view.others.size(); ++count) {
        const Dimension& last = view.others[first + count - 1];
        const Dimension& next = view.others[first + count];
        Dimension wider = {dimension.extent * next.extent};
        for (const Measure measure : all_measures) {
            const bool is_reversed = measure == &Distance::input ? reversal.input : reversal.output;
            if (!(is_reversed ? nests_in(next, last, measure) : nests_in(last, next, measure))) {
                return;
            }
            wider.stride.*measure = std::min(dimension.stride.*measure, next.stride.*measure);
        }
        if (rules.most_of(wider) < wider.extent || !radices.append(next.extent)) {
            return;
        }
        wider.input_radices = reversal.input ? radices.word() : 0;
        wider.output_radices = reversal.output ? radices.word() : 0;
        dimension = wider;
    }
}

void Fold::apply(View& view, std::size_t place) const {
    view.others.erase(first + 1, count - 1);
    Dimension* const others = view.others.begin();
    std::copy_backward(others + place, others + first, others + first + 1);
    others[place] = dimension;
}

}  // namespace upsweep::internal
