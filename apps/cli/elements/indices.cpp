#include "elements/indices.hpp"

#include <cstring>

#include "upsweep/types.hpp"

namespace upsweep::cli {

ItemType index_type(std::uint64_t elements) {
    return elements <= no_index ? u32_item : u64_item;
}

Indices indices_from(std::uint64_t first, std::span<const char> words) {
    Indices indices(words.size() / u32_item.bytes);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::uint32_t index = 0;
        std::memcpy(&index, &words[i * sizeof(index)], sizeof(index));
        indices[i] = index == no_index ? missing_index : first + index;
    }
    return indices;
}

Bytes bytes_of(const Indices& indices, ItemType type) {
    Bytes bytes(indices.size() * type.bytes);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        std::memcpy(&bytes[i * type.bytes], &indices[i], type.bytes);
    }
    return bytes;
}

}  // namespace upsweep::cli
