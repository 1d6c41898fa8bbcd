#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <numeric>
#include <span>

#include "verify/data.hpp"

namespace upsweep::verify {

using Shape = std::span<const std::uint64_t>;

inline std::uint64_t count_of(Shape shape) {
    return std::accumulate(shape.begin(), shape.end(), std::uint64_t{1}, std::multiplies{});
}

inline std::size_t index_of_axis(Shape shape, std::int32_t axis) {
    return axis < 0 ? shape.size() + axis : axis;
}

inline std::vector<std::uint64_t> without_axis(Shape shape, std::int32_t axis) {
    std::vector<std::uint64_t> others(shape.begin(), shape.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(index_of_axis(shape, axis)));
    return others;
}

/// Evenly spaced elements of a dense array.
struct LinePart {
    std::size_t first = 0;
    std::size_t count = 0;
    std::size_t stride = 1;

    std::size_t operator[](std::size_t index) const { return first + index * stride; }
};

/// The parts of an array that are processed apart.
class Lines {
public:
    /// All elements are one line.
    explicit Lines(std::size_t count) : length_(count) {}

    /// In the C order of the other axes.
    Lines(Shape shape, std::int32_t axis)
        : length_(shape[index_of_axis(shape, axis)]),
          inner_(count_of(shape.subspan(index_of_axis(shape, axis) + 1))),
          size_(inner_ * count_of(shape.first(index_of_axis(shape, axis)))) {}

    /// Segments. The offsets must outlive them.
    explicit Lines(WordSpan offsets) : size_(offsets.size() - 1), offsets_(offsets) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    LinePart operator[](std::size_t line) const {
        if (!offsets_.empty()) {
            return {offsets_[line], offsets_[line + 1] - offsets_[line]};
        }
        return {line / inner_ * length_ * inner_ + line % inner_, length_, inner_};
    }

private:
    std::size_t length_ = 0;
    std::size_t inner_ = 1;
    std::size_t size_ = 1;
    WordSpan offsets_;
};

}  // namespace upsweep::verify
