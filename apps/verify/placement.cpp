#include "verify/placement.hpp"

#include <algorithm>
#include <cstring>

namespace upsweep::verify {
namespace {

/// Calls `copy(word, byte, bytes)` for each piece that is contiguous on both sides.
template <typename Copy>
void for_each_piece(const Placement& placement, std::size_t words, const Copy& copy) {
    const Storage& storage = placement.storage;
    if (words != 0 && placement.places.empty() && storage.unit_bytes == 4) {
        copy(0, 0, words * 4);
        return;
    }
    for (std::size_t i = 0; i * storage.words < words; ++i) {
        copy(i * storage.words,
             placement.places.empty() ? i * storage.bytes() : placement.places[i], storage.bytes());
    }
}

}  // namespace

std::uint64_t Placement::bytes_for(std::size_t words) const {
    return places.empty() ? words * storage.unit_bytes : std::ranges::max(places) + storage.bytes();
}

void Placement::scatter(WordSpan words, std::byte* range) const {
    for_each_piece(*this, words.size(), [&](std::size_t word, std::size_t byte, std::size_t bytes) {
        std::memcpy(range + byte, &words[word], bytes);
    });
}

Words Placement::gather(const std::byte* range, std::size_t words) const {
    Words found(words);
    for_each_piece(*this, words, [&](std::size_t word, std::size_t byte, std::size_t bytes) {
        std::memcpy(&found[word], range + byte, bytes);
    });
    return found;
}

Words Placement::settled(Words words) const {
    if (places.empty()) {
        return words;
    }
    std::vector<std::byte> range(bytes_for(words.size()));
    scatter(words, range.data());
    return gather(range.data(), words.size());
}

Placement place(Storage storage, Shape shape, const ByteStrides& strides) {
    Placement placement = {storage,
                           std::vector<std::uint64_t>(strides.empty() ? 0 : count_of(shape))};
    for (std::size_t element = 0; element < placement.places.size(); ++element) {
        placement.places[element] = place_of(element, storage, shape, strides);
    }
    return placement;
}

ByteStrides nested_strides(Shape shape, std::uint32_t element_bytes,
                           const std::vector<std::size_t>& order,
                           const std::vector<std::uint32_t>& gaps) {
    ByteStrides strides(shape.size());
    std::int64_t bytes = element_bytes;
    for (std::size_t level = 0; level < order.size(); ++level) {
        const std::size_t axis = order[level];
        strides.at(axis) = bytes + gaps.at(level);
        bytes = strides[axis] * std::max<std::int64_t>(static_cast<std::int64_t>(shape[axis]), 1);
    }
    return strides;
}

ByteStrides pitched_strides(Shape shape, std::uint32_t element_bytes, std::uint64_t line_bytes) {
    ByteStrides strides(shape.size());
    std::uint64_t bytes = element_bytes;
    for (std::size_t axis = shape.size(); axis-- != 0;) {
        strides[axis] = static_cast<std::int64_t>(bytes);
        bytes = axis + 1 == shape.size() ? line_bytes : bytes * shape[axis];
    }
    return strides;
}

}  // namespace upsweep::verify
