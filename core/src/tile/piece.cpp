#include "tile/piece.hpp"

namespace upsweep::internal {

void Piece::link(const Initial& initial, const Range& total, bool is_last,
                 std::uint32_t value_words) {
    takes_carry = number != 0;
    leaves_carry = !is_last;
    if (takes_carry) {
        buffers[initial_role] = carry(number, value_words);
    } else if (const Range* range = std::get_if<Range>(&initial)) {
        buffers[initial_role] = part_of(*range, 0, bytes_of_words(value_words));
    }
    buffers[total_role] =
        is_last ? part_of(total, 0, bytes_of_words(value_words)) : carry(number + 1, value_words);
}

InitialFrom Piece::initial_from(const Initial& initial, std::uint32_t* words) const {
    if (is_given(buffers[initial_role])) {
        return InitialFrom::range;
    }
    const Value* value = std::get_if<Value>(&initial);
    if (number != 0 || value == nullptr) {
        return InitialFrom::identity;
    }
    std::copy_n(value->data(), value->bytes() / word_bytes, words);
    return InitialFrom::constants;
}

}  // namespace upsweep::internal
