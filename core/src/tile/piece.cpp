#include "tile/piece.hpp"

#include <algorithm>

namespace upsweep::internal {

InitialFrom Piece::initial_from(const Initial& initial, std::uint32_t* words) const {
    if (is_given(buffers[initial_binding])) {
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
