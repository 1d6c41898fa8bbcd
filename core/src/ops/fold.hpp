#pragma once

#include "ops/boxes.hpp"

namespace upsweep::internal {

/// Which arrays nest some axes in the opposite order to the view's, as Fortran does.
struct Reversal {
    bool input = false;
    /// The output, and whatever else is not the input.
    bool output = false;
};

/// Neighbouring dimensions of a view as one, whose radices let a kernel tell them apart: see
/// shaders/io/view.glsl. So a box can have more axes than the kernel has dimensions.
struct Fold {
    /// Takes as many as nest that way and are within the rules, from `view.others[from]` on.
    Fold(const View& view, std::size_t from, Reversal reversal, const BoxRules& rules);

    /// Puts it in the place of those, and then moves it inwards to `view.others[place]`.
    void apply(View& view, std::size_t place) const;

    Dimension dimension;
    std::size_t first;
    std::size_t count = 1;
};

}  // namespace upsweep::internal
