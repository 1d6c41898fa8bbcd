#pragma once

#include <algorithm>

#include "kernel/element.hpp"
#include "kernel/ranges.hpp"
#include "ops/dimension.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

/// Keeps the time and memory of `record` in proportion to a call's size. Strides can leave so few
/// elements within a dispatch's reach that they would not be.
class PieceLimit {
public:
    /// `most_elements` is what a piece can have, where more than the bindings limits that.
    PieceLimit(const Capabilities& limits, const Element& element,
               std::uint64_t most_elements = UINT64_MAX)
        : bytes_for_a_piece_(divide_up(std::min(bytes_in_binding(limits, element.input),
                                                bytes_in_binding(limits, element.output)),
                                       pieces_for_a_binding)),
          elements_for_a_piece_(std::max<std::uint64_t>(most_elements / pieces_for_a_full_one, 1)),
          value_bytes_(element.bytes()) {}

    /// `reach` is that of the call's view.
    Result<void> check(std::uint64_t pieces, std::uint64_t count, const Distance& reach) const {
        const std::uint64_t bytes = std::max({reach.input, reach.output, count * value_bytes_});
        const std::uint64_t most =
            free_pieces + std::max(bytes / bytes_for_a_piece_, count / elements_for_a_piece_);
        if (pieces > most) {
            return too_large("shape", "with these strides, one dispatch reaches so few elements ",
                             "that the call would take ", pieces, " pieces, and its size allows ",
                             most, "; copy the view to a dense tensor first");
        }
        return {};
    }

private:
    static constexpr std::uint64_t free_pieces = 4096;
    static constexpr std::uint64_t pieces_for_a_binding = 256;
    static constexpr std::uint64_t pieces_for_a_full_one = 4;

    static std::uint64_t bytes_in_binding(const Capabilities& limits, const Stored& element) {
        return std::uint64_t{elements_in_binding(limits, element.bytes)} * element.bytes;
    }

    std::uint64_t bytes_for_a_piece_;
    std::uint64_t elements_for_a_piece_;
    std::uint64_t value_bytes_;
};

}  // namespace upsweep::internal
