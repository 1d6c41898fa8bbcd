#include "elements/indices.hpp"

#include "upsweep/types.hpp"

namespace upsweep::cli {

ItemType index_type(std::uint64_t elements) {
    return elements <= no_index ? Type::u32 : Type::u64;
}

Indices indices_from(std::uint64_t first, std::span<const char> words) {
    Indices indices(words.size() / word_bytes);
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint64_t index = scalar_at(words, Type::u32, i);
        indices[i] = index == no_index ? missing_index : first + index;
    }
    return indices;
}

Bytes bytes_of(const Indices& indices, ItemType type) {
    Bytes bytes(indices.size() * type.bytes());
    for (std::size_t i = 0; i < indices.size(); ++i) {
        put_scalar(bytes, type, i, indices[i]);
    }
    return bytes;
}

}  // namespace upsweep::cli
