#pragma once

#include "tile/piece.hpp"

namespace upsweep::internal {

/// What the pieces of a call on consecutive elements share.
struct FlatCall {
    std::uint64_t count = 0;
    Range scratch = {};
    Range gpu_count = {};
    /// The first piece starts from this, if it is a range, and the last one writes the total.
    const Range* initial = nullptr;
    Range total = {};
    /// Of those two, and of a carry.
    std::uint32_t value_words = 1;
    const CustomArguments* custom = nullptr;
};

/// A piece with its scratch, initial value, GPU count and total. The operation adds its data.
struct FlatPiece : Piece {
    /// Its elements in the call.
    std::uint64_t first = 0;
    std::uint32_t count = 0;

    [[nodiscard]] std::uint64_t end() const { return first + count; }
};

/// The elements of the next piece, when so many are `left`. Cuts keep the alignment, and the blocks
/// of a reproducible sum whole.
constexpr std::uint32_t piece_count(std::uint64_t left, std::uint32_t capacity) {
    constexpr std::uint32_t block = 8192;
    if (left <= capacity) {
        return static_cast<std::uint32_t>(left);
    }
    return capacity < block ? capacity : capacity / block * block;
}

/// Cuts a call into pieces of at most `capacity` elements, each of which leaves the next a carry.
/// An empty call has one piece.
class Pieces {
public:
    Pieces(const FlatCall& call, std::uint32_t capacity) : call_(call), capacity_(capacity) {}

    /// Null after the last. The piece ends no later than `latest_end`. It is the same object each
    /// time, so set its data ranges anew.
    FlatPiece* next(std::uint64_t latest_end = UINT64_MAX);

private:
    FlatCall call_;
    std::uint32_t capacity_;
    std::uint64_t taken_ = 0;
    FlatPiece piece_;
};

}  // namespace upsweep::internal
