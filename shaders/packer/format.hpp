#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

/// The format of packed shaders, as far as pack.cpp and core/src/kernel/unpack.cpp share it.
///
/// Each shader's code becomes a record: its length, and then its bytes, with ids replaced by their
/// ranks in `RecentIds`. Variants of a kernel then have long stretches in common, though their ids
/// differ. The records follow each other, and are compressed as one, by LZ77 and an adaptive binary
/// arithmetic coder.
namespace upsweep::internal::packing {

using Bytes = std::vector<std::uint8_t>;

/// In SPIR-V, every word is coded as an id but the first of an instruction.
inline constexpr std::uint32_t spirv_header_words = 5;
/// In text, this byte and a rank stand for a name such as `_123`.
inline constexpr std::uint8_t id_mark = 0;

/// Move-to-front coding. An even code is twice a rank. An odd one is for an id that is new, and
/// holds its signed distance from the last that was.
class RecentIds {
public:
    std::uint64_t code_of(std::uint32_t id) {
        const auto found = std::find(ids_.rbegin(), ids_.rend(), id);
        const std::uint32_t step = id - newest_;
        const std::uint64_t code = found != ids_.rend()
                                       ? 2 * static_cast<std::uint64_t>(found - ids_.rbegin())
                                       : 2 * std::uint64_t{step << 1 ^ (0U - (step >> 31))} + 1;
        id_of(code);
        return code;
    }

    std::uint32_t id_of(std::uint64_t code) {
        const auto number = static_cast<std::uint32_t>(code / 2);
        if (code % 2 == 0) {
            const auto place = ids_.end() - 1 - static_cast<std::ptrdiff_t>(number);
            const std::uint32_t id = *place;
            *std::copy(place + 1, ids_.end(), place) = id;
        } else {
            newest_ += number >> 1 ^ (0U - (number & 1));
            ids_.push_back(newest_);
        }
        return ids_.back();
    }

private:
    std::vector<std::uint32_t> ids_;
    std::uint32_t newest_ = 0;
};

/// That of a 1 in 65,536ths, less a half.
using Probability = std::int16_t;
inline constexpr std::int32_t half = 0x8000;

/// The state of the arithmetic coder. A 1 takes the part up to `middle`.
class Interval {
public:
    [[nodiscard]] std::uint32_t middle(Probability one) const {
        return low_ +
               static_cast<std::uint32_t>(
                   std::uint64_t{high_ - low_} * static_cast<std::uint32_t>(half + one) >> 16);
    }

    void narrow(bool bit, Probability& one) {
        const std::uint32_t split = middle(one);
        low_ = bit ? low_ : split + 1;
        high_ = bit ? split : high_;
        one = static_cast<Probability>(bit ? one + ((half - 1 - one) >> 4)
                                           : one - ((half + one) >> 4));
    }

    [[nodiscard]] bool has_settled_byte() const { return (low_ ^ high_) >> 24 == 0; }

    std::uint8_t take_byte() {
        const auto top = static_cast<std::uint8_t>(low_ >> 24);
        low_ <<= 8;
        high_ = high_ << 8 | 0xFF;
        return top;
    }

private:
    std::uint32_t low_ = 0;
    std::uint32_t high_ = UINT32_MAX;
};

/// A literal byte, or a copy of `length` earlier ones.
struct Step {
    std::uint32_t length = 0;
    std::uint32_t distance = 0;
    std::uint8_t literal = 0;
};

/// Turns steps into bits or bits into steps, as `Coder::code(probability, bit)` writes the bit that
/// it is given, or returns one that it reads.
template <typename Coder>
class StepCoder {
public:
    explicit StepCoder(Coder& coder) : coder_(&coder) {}

    [[nodiscard]] std::uint32_t last_distance() const { return last_distance_; }

    Step code(Step step, std::uint8_t byte_before) {
        const bool copies = coder_->code(copies_[history_], step.length != 0);
        if (!copies) {
            step.literal =
                static_cast<std::uint8_t>(code_bits(literals_[byte_before >> 5], step.literal, 8));
        } else {
            const bool repeats = coder_->code(repeats_[history_], step.distance == last_distance_);
            step.length = code_number(lengths_[repeats ? 1 : 0], step.length);
            step.distance = last_distance_ =
                repeats ? last_distance_ : code_number(distances_, step.distance);
        }
        history_ = (history_ * 2 + (copies ? 1 : 0)) % copies_.size();
        return step;
    }

private:
    /// Each bit's probability depends on those above it.
    template <std::size_t size>
    std::uint32_t code_bits(std::array<Probability, size>& tree, std::uint32_t value,
                            std::uint32_t bits) {
        std::uint32_t node = 1;
        for (std::uint32_t bit = bits; bit-- != 0;) {
            Probability even = 0;
            const bool one = coder_->code(node < size ? tree[node] : even, (value >> bit & 1) != 0);
            node = 2 * node + (one ? 1 : 0);
        }
        return node - (1U << bits);
    }

    /// A positive number is coded as the place of its top bit, and then the bits below.
    struct Numbers {
        std::array<Probability, 32> top_bit;
        std::array<std::array<Probability, 8>, 32> rest;
    };

    std::uint32_t code_number(Numbers& numbers, std::uint32_t number) {
        std::uint32_t top = 0;
        while (number >> top > 1) {
            ++top;
        }
        top = code_bits(numbers.top_bit, top, 5);
        return 1U << top | code_bits(numbers.rest[top], number, top);
    }

    Coder* coder_;
    /// A bit for each of the last steps: whether it copied.
    std::size_t history_ = 0;
    std::uint32_t last_distance_ = 1;
    std::array<Probability, 8> copies_ = {};
    std::array<Probability, 8> repeats_ = {};
    std::array<Numbers, 2> lengths_ = {};
    Numbers distances_ = {};
    std::array<std::array<Probability, 256>, 8> literals_ = {};
};

}  // namespace upsweep::internal::packing
