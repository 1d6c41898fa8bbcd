#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "verify/lines.hpp"

namespace upsweep::verify {

using ByteStrides = std::vector<std::int64_t>;

/// Where the elements of a dense array lie in a range.
struct Placement {
    Storage storage = {};
    /// The first byte of each. Empty if they lie end to end.
    std::vector<std::uint64_t> places = {};

    /// From the range's start to the end of the last element.
    [[nodiscard]] std::uint64_t bytes_for(std::size_t words) const;
    void scatter(WordSpan words, std::byte* range) const;
    [[nodiscard]] Words gather(const std::byte* range, std::size_t words) const;
    /// Gives elements that share a place one value.
    [[nodiscard]] Words settled(Words words) const;
};

/// The first byte of an element, counted in C order. Without strides, the elements lie end to end.
inline std::uint64_t place_of(std::uint64_t element, Storage storage, Shape shape,
                              const ByteStrides& strides) {
    if (strides.empty()) {
        return element * storage.bytes();
    }
    std::uint64_t byte = 0;
    for (std::size_t axis = shape.size(); axis-- != 0; element /= shape[axis]) {
        byte += element % shape[axis] * strides.at(axis);
    }
    return byte;
}

Placement place(Storage storage, Shape shape, const ByteStrides& strides);

/// Nests the axes in `order`, from the innermost out, with `gaps[i]` more bytes after each step
/// along the axis `order[i]`.
ByteStrides nested_strides(Shape shape, std::uint32_t element_bytes,
                           const std::vector<std::size_t>& order,
                           const std::vector<std::uint32_t>& gaps);

/// C order, with `line_bytes` from one line of the last axis to the next.
ByteStrides pitched_strides(Shape shape, std::uint32_t element_bytes, std::uint64_t line_bytes);

}  // namespace upsweep::verify
