#include "tile/pieces.hpp"

namespace upsweep::internal {

FlatPiece* Pieces::next(std::uint64_t latest_end) {
    FlatPiece& piece = piece_;
    if (taken_ != 0 && !piece.leaves_carry) {
        return nullptr;
    }
    piece.number = taken_++;
    piece.first = piece.end();
    piece.count = piece_count(call_.count - piece.first, capacity_);
    if (piece.end() > latest_end) {
        piece.count = static_cast<std::uint32_t>(latest_end - piece.first);
    }
    piece.counted_through =
        is_given(call_.gpu_count) ? static_cast<std::uint32_t>(piece.end()) : piece.count;
    piece.takes_carry = piece.number != 0;
    piece.leaves_carry = piece.end() != call_.count;

    const std::uint32_t words = call_.value_words;
    Buffers& buffers = piece.buffers;
    buffers.custom = call_.custom;
    buffers[scratch_binding] = call_.scratch;
    buffers[count_binding] = part_of(call_.gpu_count, 0, word_bytes);
    if (piece.takes_carry) {
        buffers[initial_binding] = piece.carry(piece.number, words);
    } else if (call_.initial != nullptr) {
        buffers[initial_binding] = part_of(*call_.initial, 0, bytes_of_words(words));
    }
    buffers[total_binding] = piece.leaves_carry ? piece.carry(piece.number + 1, words)
                                                : part_of(call_.total, 0, bytes_of_words(words));
    return &piece;
}

}  // namespace upsweep::internal
