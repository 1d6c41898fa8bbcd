#include "files/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <type_traits>

#include "failure.hpp"
#include "verify/convert.hpp"

namespace upsweep::cli {
namespace {

constexpr std::string_view space = " \t\r\n";
constexpr std::string_view separators = ", \t\r\n";
constexpr std::string_view opening_brackets = "[({";
constexpr std::string_view closing_brackets = "])}";

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

/// Apple's C++ library has no `from_chars` for floats.
template <std::floating_point T>
std::from_chars_result read_number(std::string_view text, T& value) {
    const std::string terminated(text);
    char* end = nullptr;
    errno = 0;
    if constexpr (std::is_same_v<T, float>) {
        value = std::strtof(terminated.c_str(), &end);
    } else {
        value = std::strtod(terminated.c_str(), &end);
    }
    const char* rest = text.data() + (end - terminated.c_str());
    if (errno == ERANGE && std::isinf(value)) {
        return {rest, std::errc::result_out_of_range};
    }
    return {rest, text.empty() ? std::errc::invalid_argument : std::errc{}};
}

template <std::integral T>
std::from_chars_result read_number(std::string_view text, T& value) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    const char* begin = text.data();
    const char* end = begin + text.size();
    if ((text.starts_with("0x") || text.starts_with("0X")) && text.substr(2, 1) != "-") {
        return std::from_chars(begin + 2, end, value, 16);
    }
    return std::from_chars(begin, end, value);
}

/// A 16-bit float is rounded from an f64, and never by way of an f32.
std::from_chars_result read_float(std::string_view text, const verify::Format& format,
                                  std::uint64_t& scalar) {
    if (format.bits == 32) {
        float value = 0;
        const std::from_chars_result result = read_number(text, value);
        scalar = std::bit_cast<std::uint32_t>(value);
        return result;
    }
    double exact = 0;
    std::from_chars_result result = read_number(text, exact);
    scalar = std::bit_cast<std::uint64_t>(exact);
    if (format.is_narrow()) {
        scalar =
            verify::float_from(format, std::abs(exact)) | (std::signbit(exact) ? format.sign() : 0);
        const double rounded = verify::value_of(format, scalar);
        if (rounded != exact && std::isinf(rounded)) {
            result.ec = std::errc::result_out_of_range;
        }
    }
    return result;
}

/// `Wide` has 64 bits, and the format's sign.
template <typename Wide>
std::from_chars_result read_integer(std::string_view text, const verify::Format& format,
                                    std::uint64_t& scalar) {
    Wide value = 0;
    std::from_chars_result result = read_number(text, value);
    scalar = static_cast<std::uint64_t>(value) & format.mask();
    if (verify::integer_of(format, scalar) != static_cast<std::uint64_t>(value)) {
        result.ec = std::errc::result_out_of_range;
    }
    return result;
}

std::from_chars_result read_scalar(std::string_view text, ItemType type, std::uint64_t& scalar) {
    if (type.format().is_float()) {
        return read_float(text, type.format(), scalar);
    }
    return type.is_signed_integer() ? read_integer<std::int64_t>(text, type.format(), scalar)
                                    : read_integer<std::uint64_t>(text, type.format(), scalar);
}

/// The decimal of the fewest digits that rounds to a 16-bit float. Integers that f32 holds stay
/// exact.
double shortest_decimal(const verify::Format& format, std::uint64_t scalar) {
    const double exact = verify::value_of(format, scalar);
    if (!std::isfinite(exact) || (exact == std::trunc(exact) && std::abs(exact) <= 0x1p24)) {
        return exact;
    }
    for (int digits = 1;; ++digits) {
        const double decimal = std::strtod(fmt::format("{:.{}g}", exact, digits).c_str(), nullptr);
        if (verify::float_from(format, decimal) == scalar) {
            return decimal;
        }
    }
}

/// A boolean is the byte that holds it.
ItemType as_number(ItemType type) {
    return type == Type::flag ? Type::u8 : type;
}

}  // namespace

std::uint64_t parse_scalar(std::string_view text, ItemType type, std::string_view flag) {
    text = trimmed(text);
    std::uint64_t scalar = 0;
    const auto [end, error] = read_scalar(text, type, scalar);
    if (error == std::errc::result_out_of_range) {
        throw UsageError("{}: {} is outside the range of {}", flag, text, name_of(type));
    }
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw UsageError("{}: '{}' is not a number of type {}", flag, text, name_of(type));
    }
    return scalar;
}

std::string text_of_scalar(ItemType type, std::uint64_t scalar) {
    const verify::Format& format = type.format();
    if (type.is_signed_integer()) {
        return fmt::to_string(static_cast<std::int64_t>(verify::integer_of(format, scalar)));
    }
    if (!format.is_float()) {
        return fmt::to_string(scalar);
    }
    if (format.bits == 32) {
        return fmt::to_string(std::bit_cast<float>(static_cast<std::uint32_t>(scalar)));
    }
    return fmt::to_string(format.is_narrow() ? shortest_decimal(format, scalar)
                                             : std::bit_cast<double>(scalar));
}

std::vector<std::string_view> split_list(std::string_view text, std::string_view flag) {
    text = trimmed(text);
    if (const std::size_t kind =
            text.empty() ? std::string_view::npos : opening_brackets.find(text[0]);
        kind != std::string_view::npos) {
        if (text.back() != closing_brackets[kind]) {
            throw UsageError("{}: the list starts with {}, but does not end with {}", flag, text[0],
                             closing_brackets[kind]);
        }
        text = trimmed(text.substr(1, text.size() - 2));
        if (text.find_first_of(opening_brackets) != std::string_view::npos) {
            throw UsageError("{}: the list must be flat; --shape gives --values its axes", flag);
        }
    }
    std::vector<std::string_view> parts;
    while (!text.empty()) {
        parts.push_back(text.substr(0, text.find_first_of(separators)));
        text = trimmed(text.substr(parts.back().size()));
        text = trimmed(text.substr(text.starts_with(',') ? 1 : 0));
    }
    return parts;
}

bool continues_a_list(std::string_view text) {
    text = trimmed(text);
    double number = 0;
    const char* rest = read_number(text, number).ptr;
    return !text.empty() &&
           (rest == text.data() + text.size() || separators.find(*rest) != std::string_view::npos ||
            closing_brackets.find(*rest) != std::string_view::npos);
}

Type type_of_list(std::string_view text, std::string_view flag) {
    const std::vector<std::string_view> parts = split_list(text, flag);
    const auto is_fraction = [](std::string_view part) {
        std::int64_t integer = 0;
        double number = 0;
        const char* end = part.data() + part.size();
        return read_number(part, integer).ptr != end && read_number(part, number).ptr == end;
    };
    if (std::ranges::any_of(parts, is_fraction)) {
        return Type::f32;
    }
    const auto is_negative = [](std::string_view part) { return part.starts_with('-'); };
    return std::ranges::any_of(parts, is_negative) ? Type::i32 : Type::u32;
}

Bytes parse_list(std::string_view text, ItemType type, std::string_view flag) {
    const std::vector<std::string_view> parts = split_list(text, flag);
    Bytes bytes(parts.size() * type.bytes());
    for (std::size_t index = 0; index < parts.size(); ++index) {
        put_scalar(bytes, type, index, parse_scalar(parts[index], as_number(type), flag));
    }
    return bytes;
}

Printer::Printer(ItemType type, std::uint64_t line_items) : type_(type), line_items_(line_items) {
    if (type.is_complex) {
        throw Failure("{} items cannot be printed; give -o", name_of(type));
    }
}

std::string Printer::text_of(std::span<const char> items) {
    std::string text;
    for (std::size_t index = 0; index < items.size() / type_.bytes(); ++index) {
        text += column_ == 0 ? "" : " ";
        text += text_of_scalar(type_, scalar_at(items, type_, index));
        if (++column_ == line_items_) {
            text += '\n';
            column_ = 0;
        }
    }
    return text;
}

}  // namespace upsweep::cli
