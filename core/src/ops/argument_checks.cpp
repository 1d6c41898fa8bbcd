#include "ops/argument_checks.hpp"

#include <array>
#include <cstring>
#include <optional>
#include <string_view>

#include "kernel/ranges.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

/// What a `Value` was made from.
struct ValueNumbers {
    /// Bytes count as unsigned.
    static Scalar scalar(const Value& value) {
        if (value.content_ == Value::Content::floats) {
            return Scalar::floating;
        }
        return value.content_ == Value::Content::signed_integers ? Scalar::signed_integer
                                                                 : Scalar::unsigned_integer;
    }

    static std::uint32_t bytes(const Value& value) { return value.number_bytes_; }
};

namespace {

Result<void> check_extent(const RangeUse& use) {
    if (!is_given(use.range) && use.range.size != 0) {
        return invalid(use.name, "is null, but has a size of ", use.range.size, " bytes");
    }
    if (use.bytes == 0) {
        return {};
    }
    if (!is_given(use.range)) {
        return invalid(use.name, "is null, and the call needs ", use.bytes, " bytes of it");
    }
    if (use.range.offset % use.unit_bytes != 0) {
        return invalid(use.name, "offset ", use.range.offset, " is not a multiple of ",
                       use.unit_bytes);
    }
    if (use.range.size == UINT64_MAX) {
        return invalid(use.name, "its size is VK_WHOLE_SIZE; give the number of bytes");
    }
    if (use.range.size < use.bytes) {
        return invalid(use.name, "has ", use.range.size, " bytes, and the call needs ", use.bytes);
    }
    if (use.range.offset > UINT64_MAX - use.bytes) {
        return too_large(use.name, "its offset and size overflow 64 bits");
    }
    return {};
}

bool overlap(const RangeUse& one, const RangeUse& other) {
    return one.bytes != 0 && other.bytes != 0 && one.range.buffer == other.range.buffer &&
           one.range.offset < other.range.offset + other.bytes &&
           other.range.offset < one.range.offset + one.bytes;
}

Result<void> check_apart(const RangeUse& written, const RangeUse& other) {
    if (!overlap(written, other) || std::string_view(written.interleaves_with) == other.name) {
        return {};
    }
    if (std::string_view(written.may_replace) != other.name) {
        return invalid(written.name, "overlaps ", other.name);
    }
    if (written.range.offset != other.range.offset) {
        return invalid(written.name, "overlaps ", other.name,
                       " in part; they must be identical or disjoint");
    }
    return {};
}

/// Any number that is an integer, and below 2^64 in magnitude.
struct Integer {
    bool is_negative = false;
    std::uint64_t magnitude = 0;
};

template <typename To, typename From>
To with_bits_of(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to = 0;
    std::memcpy(&to, &from, sizeof(to));
    return to;
}

constexpr std::uint64_t sign_bit_of(std::uint32_t bytes) {
    return std::uint64_t{1} << (bytes * byte_bits - 1);
}

/// Here and below, a scalar lies in the low bits, and floats have 4 or 8 bytes.
std::optional<Integer> integer_of(std::uint64_t bits, Scalar scalar, std::uint32_t bytes) {
    const std::uint64_t sign = sign_bit_of(bytes);
    const bool is_negative = scalar != Scalar::unsigned_integer && bits >= sign;
    if (scalar != Scalar::floating) {
        return Integer{is_negative, is_negative ? 2 * sign - bits : bits};
    }
    const double size =
        bytes == sizeof(double)
            ? with_bits_of<double>(bits & ~sign)
            : static_cast<double>(with_bits_of<float>(static_cast<std::uint32_t>(bits & ~sign)));
    if (size < 0x1p64 && static_cast<double>(static_cast<std::uint64_t>(size)) == size) {
        return Integer{is_negative && size != 0, static_cast<std::uint64_t>(size)};
    }
    return std::nullopt;
}

/// Rounds or wraps an integer that the scalar cannot hold.
std::uint64_t bits_of(const Integer& number, Scalar scalar, std::uint32_t bytes) {
    const std::uint64_t sign = sign_bit_of(bytes);
    if (scalar != Scalar::floating) {
        return (number.is_negative ? 0 - number.magnitude : number.magnitude) & (2 * sign - 1);
    }
    const std::uint64_t magnitude =
        bytes == sizeof(double) ? with_bits_of<std::uint64_t>(static_cast<double>(number.magnitude))
                                : with_bits_of<std::uint32_t>(static_cast<float>(number.magnitude));
    return magnitude | (number.is_negative ? sign : 0);
}

/// Empty if the scalar cannot hold the integer.
std::optional<std::uint64_t> exact_bits_of(const Integer& number, Scalar scalar,
                                           std::uint32_t bytes) {
    const std::uint64_t bits = bits_of(number, scalar, bytes);
    const std::optional<Integer> held = integer_of(bits, scalar, bytes);
    if (held && held->is_negative == number.is_negative && held->magnitude == number.magnitude) {
        return bits;
    }
    return std::nullopt;
}

const char* letter_of(Scalar scalar) {
    if (scalar == Scalar::floating) {
        return "f";
    }
    return scalar == Scalar::signed_integer ? "i" : "u";
}

Result<void> check_size(const char* name, const Value& value, std::uint64_t element_bytes) {
    if (value.bytes() != element_bytes) {
        return invalid(name, "has ", value.bytes(), " bytes, and an element has ", element_bytes);
    }
    return {};
}

/// Sums and products wrap into a narrow output, as their caller asked. An extreme must fit it.
Result<void> check_extreme(std::uint32_t word, const Element& element) {
    const bool selects =
        element.arithmetic == Arithmetic::min || element.arithmetic == Arithmetic::max;
    if (!selects || !element.output.is_narrow() || element.scalar == Scalar::floating) {
        return {};
    }
    const Integer number = *integer_of(word, element.scalar, word_bytes);
    if (!exact_bits_of(number, element.scalar, element.output.bytes)) {
        return invalid("initial", number.is_negative ? "-" : "", number.magnitude,
                       " is outside the output's type, ", letter_of(element.scalar),
                       element.output.bytes * byte_bits, "; choose a wider output_type");
    }
    return {};
}

}  // namespace

Result<void> check_ranges(std::initializer_list<RangeUse> uses) {
    for (const RangeUse& use : uses) {
        UPSWEEP_TRY(check_extent(use));
    }
    for (const RangeUse& use : uses) {
        for (const RangeUse& other : uses) {
            if (use.written && &use != &other) {
                UPSWEEP_TRY(check_apart(use, other));
            }
        }
    }
    return {};
}

Result<void> check_count(std::uint64_t count, std::uint64_t max_count) {
    if (count > max_count) {
        return too_large("count", count, " is more than max_count(), which is ", max_count);
    }
    return {};
}

Result<void> check_declared(const char* name, bool given, bool declared, const char* option) {
    if (given && !declared) {
        return invalid(name, "was given, but the operation was created without ", option);
    }
    return {};
}

Result<void> check_segments(const Segments& segments, bool declared, std::uint64_t max_segments) {
    UPSWEEP_TRY(check_declared("segments", is_given(segments.offsets) || segments.count != 0,
                               declared, "Layout::segments"));
    if (declared && !segments.count.is_set()) {
        return invalid("segments.count", "was never set; it is one less than the offsets");
    }
    if (segments.count > max_segments) {
        return too_large("segments", segments.count.value(),
                         " are more than max_segments(), which is ", max_segments);
    }
    return {};
}

Result<Value> convert_value(const char* name, const Value& value, Scalar scalar,
                            std::uint64_t element_bytes) {
    UPSWEEP_TRY(check_size(name, value, element_bytes));
    // Only vectors and affine maps have more than 8 bytes.
    const auto bytes =
        static_cast<std::uint32_t>(element_bytes > sizeof(double) ? word_bytes : element_bytes);
    const Scalar given = ValueNumbers::scalar(value);
    const std::uint32_t given_bytes = ValueNumbers::bytes(value);
    const bool has_half =
        bytes < word_bytes && (given == Scalar::floating || scalar == Scalar::floating);
    const bool converts = given_bytes == bytes && !has_half;
    if ((given == scalar && given_bytes == bytes) ||
        (given == Scalar::unsigned_integer && !converts)) {
        return value;
    }
    if (!converts) {
        return invalid(name, "is made of ", letter_of(given), given_bytes * byte_bits,
                       ", which is not converted to ", letter_of(scalar), bytes * byte_bits);
    }
    std::array<unsigned char, bytes_of_words(max_element_words)> element = {};
    std::memcpy(element.data(), value.data(), value.bytes());
    for (std::size_t start = 0; start < value.bytes(); start += bytes) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, &element[start], bytes);
        const std::optional<Integer> number = integer_of(bits, given, bytes);
        const auto converted = number ? exact_bits_of(*number, scalar, bytes) : std::nullopt;
        if (!converted) {
            return invalid(name, "holds a number of type ", letter_of(given), bytes * byte_bits,
                           " that no ", letter_of(scalar), bytes * byte_bits,
                           " equals; for its bits, give its address and its size");
        }
        std::memcpy(&element[start], &*converted, bytes);
    }
    return Value(element.data(), value.bytes());
}

Result<Initial> convert_initial(const Initial& initial, const Element& element) {
    const Value* value = std::get_if<Value>(&initial);
    if (value == nullptr) {
        return initial;
    }
    if (element.is_custom) {
        UPSWEEP_TRY(check_size("initial", *value, element.bytes()));
        return initial;
    }
    const Result<Value> converted =
        convert_value("initial", *value, element.scalar, element.bytes());
    UPSWEEP_TRY(converted);
    UPSWEEP_TRY(check_extreme(*converted->data(), element));
    return Initial(*converted);
}

RangeUse reads_initial(const Initial& initial, std::uint64_t element_bytes) {
    const Range* range = std::get_if<Range>(&initial);
    return range == nullptr ? RangeUse{} : reads("initial", *range, element_bytes);
}

}  // namespace upsweep::internal
