#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>

namespace upsweep::internal {

/// How far one element of a call lies from another, in each of the call's arrays.
struct Distance {
    /// These two count bytes.
    std::uint64_t input = 0;
    std::uint64_t output = 0;
    /// Counts a reduction's initial values or indices. 0 if it has neither for each line.
    std::uint64_t dense = 0;
    /// Counts the elements of one result of a reduction, in C order. 0 if that is of no account.
    std::uint64_t index = 0;

    Distance operator+(const Distance& other) const {
        return {input + other.input, output + other.output, dense + other.dense,
                index + other.index};
    }
    Distance operator-(const Distance& other) const {
        return {input - other.input, output - other.output, dense - other.dense,
                index - other.index};
    }
    Distance operator*(std::uint64_t steps) const {
        return {input * steps, output * steps, dense * steps, index * steps};
    }
    bool operator==(const Distance& other) const {
        return input == other.input && output == other.output && dense == other.dense &&
               index == other.index;
    }
    [[nodiscard]] bool is_within(const Distance& most) const {
        return input <= most.input && output <= most.output && dense <= most.dense &&
               index <= most.index;
    }
};

/// One of the arrays.
using Measure = std::uint64_t Distance::*;
inline constexpr std::array<Measure, 4> all_measures = {&Distance::input, &Distance::output,
                                                        &Distance::dense, &Distance::index};

/// An axis, or several that lie as one.
struct Dimension {
    std::uint64_t extent = 1;
    Distance stride = {};
    /// Not 0 if it is a `Fold` of axes that the input, or the other arrays, nest in reverse.
    std::uint32_t input_radices = 0;
    std::uint32_t output_radices = 0;

    [[nodiscard]] bool has_radices() const { return (input_radices | output_radices) != 0; }
    /// From the start of its first element to that of its `elements`-th, or of its last.
    [[nodiscard]] Distance reach(std::uint64_t elements) const {
        return stride * (std::max<std::uint64_t>(elements, 1) - 1);
    }
    [[nodiscard]] Distance reach() const { return reach(extent); }
    /// The most elements whose reach is within `bound`.
    [[nodiscard]] std::uint64_t most_within(const Distance& bound) const {
        std::uint64_t most = extent;
        for (const Measure measure : all_measures) {
            if (most > 1 && (most - 1) * stride.*measure > bound.*measure) {
                most = bound.*measure / stride.*measure + 1;
            }
        }
        return most;
    }
};

/// A list that allocates nothing, and spends no time on the room that it does not use.
class Dimensions {
public:
    Dimensions() = default;
    Dimensions(const Dimensions& other) { *this = other; }
    Dimensions& operator=(const Dimensions& other) {
        if (this != &other) {
            size_ = other.size_;
            std::uninitialized_copy(other.begin(), other.end(), begin());
        }
        return *this;
    }
    ~Dimensions() = default;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    Dimension* begin() { return reinterpret_cast<Dimension*>(bytes_.data()); }
    Dimension* end() { return begin() + size_; }
    [[nodiscard]] const Dimension* begin() const {
        return reinterpret_cast<const Dimension*>(bytes_.data());
    }
    [[nodiscard]] const Dimension* end() const { return begin() + size_; }
    Dimension& operator[](std::size_t index) { return begin()[index]; }
    const Dimension& operator[](std::size_t index) const { return begin()[index]; }

    void push_back(const Dimension& dimension) { new (begin() + size_++) Dimension(dimension); }
    void erase(std::size_t first, std::size_t count) {
        size_ -= count;
        for (std::size_t index = first; index < size_; ++index) {
            (*this)[index] = (*this)[index + count];
        }
    }

private:
    /// A view's have extents above 1, and no count reaches 2^48.
    static constexpr std::size_t capacity = 48;

    std::size_t size_ = 0;
    alignas(Dimension) std::array<std::byte, capacity * sizeof(Dimension)> bytes_;
};

}  // namespace upsweep::internal
