#include "tile/pieces.hpp"

#include <algorithm>

namespace upsweep::internal {

std::optional<FlatPiece> Pieces::next(std::uint64_t latest_end) {
    if (number_ != 0 && first_ == call_.count) {
        return std::nullopt;
    }
    FlatPiece piece;
    piece.number = number_++;
    piece.first = first_;
    piece.count = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(piece_count(call_.count - first_, capacity_), latest_end - first_));
    first_ = piece.end();
    piece.counted_through =
        is_given(call_.gpu_count) ? static_cast<std::uint32_t>(piece.end()) : piece.count;
    piece.takes_carry = piece.number != 0;
    piece.leaves_carry = piece.end() != call_.count;

    const std::uint32_t words = call_.value_words;
    Buffers& buffers = piece.buffers;
    buffers[scratch_role] = call_.scratch;
    buffers[count_role] = part_of(call_.gpu_count, 0, word_bytes);
    if (piece.takes_carry) {
        buffers[initial_role] = piece.carry(piece.number, words);
    } else if (call_.initial != nullptr) {
        buffers[initial_role] = part_of(*call_.initial, 0, bytes_of_words(words));
    }
    buffers[total_role] = piece.leaves_carry ? piece.carry(piece.number + 1, words)
                                             : part_of(call_.total, 0, bytes_of_words(words));
    return piece;
}

}  // namespace upsweep::internal
