#include "files/text.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <charconv>
#include <cmath>
#include <concepts>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <type_traits>

#include "failure.hpp"
#include "files/numbers.hpp"

namespace upsweep::cli {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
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
    if (errno == ERANGE && (value == 0 || std::isinf(value))) {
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

template <int fraction_bits>
std::from_chars_result read_number(std::string_view text, ShortFloat<fraction_bits>& number) {
    double exact = 0;
    std::from_chars_result result = read_number(text, exact);
    number = ShortFloat<fraction_bits>::nearest(exact);
    if (number.value() != exact && (number.value() == 0 || std::isinf(number.value()))) {
        result.ec = std::errc::result_out_of_range;
    }
    return result;
}

template <typename T>
T printable(T number) {
    return number;
}

/// The decimal of the fewest digits that rounds to the number. Integers that f32 holds stay exact.
template <int fraction_bits>
double printable(ShortFloat<fraction_bits> number) {
    const double exact = number.value();
    if (!std::isfinite(exact) || (exact == std::trunc(exact) && std::abs(exact) <= 0x1p24)) {
        return exact;
    }
    for (int digits = 1;; ++digits) {
        const double decimal = std::strtod(fmt::format("{:.{}g}", exact, digits).c_str(), nullptr);
        if (ShortFloat<fraction_bits>::nearest(decimal).bits == number.bits) {
            return decimal;
        }
    }
}

}  // namespace

template <typename T>
T parse_number(std::string_view text, std::string_view flag) {
    text = trimmed(text);
    T value{};
    const auto [end, error] = read_number(text, value);
    if (error == std::errc::result_out_of_range) {
        throw UsageError("{}: {} is outside the range of {}", flag, text,
                         name_of(item_type_of<T>()));
    }
    if (error != std::errc{} || end != text.data() + text.size()) {
        throw UsageError("{}: '{}' is not a number of type {}", flag, text,
                         name_of(item_type_of<T>()));
    }
    return value;
}

template std::uint32_t parse_number(std::string_view, std::string_view);
template std::int32_t parse_number(std::string_view, std::string_view);
template std::uint64_t parse_number(std::string_view, std::string_view);
template std::int64_t parse_number(std::string_view, std::string_view);

std::vector<std::string_view> split_list(std::string_view text) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; !text.empty() && start <= text.size();) {
        parts.push_back(text.substr(start, text.find(',', start) - start));
        start += parts.back().size() + 1;
    }
    return parts;
}

Bytes parse_list(std::string_view text, ItemType type, std::string_view flag) {
    const std::vector<std::string_view> parts = split_list(text);
    Bytes bytes(parts.size() * type.bytes);
    const bool parsed = visit_number(type, [&]<typename T>(T) {
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const T item = parse_number<T>(parts[index], flag);
            std::memcpy(&bytes[index * sizeof(T)], &item, sizeof(T));
        }
    });
    if (!parsed) {
        throw Failure("{}: {} items cannot be given as text", flag, name_of(type));
    }
    return bytes;
}

Printer::Printer(ItemType type, std::uint64_t line_items) : type_(type), line_items_(line_items) {
    if (!visit_number(type_, [](auto /*zero*/) {})) {
        throw Failure("{} items cannot be printed; give -o", name_of(type));
    }
}

std::string Printer::text_of(std::span<const char> items) {
    std::string text;
    visit_number(type_, [&](auto item) {
        for (std::size_t offset = 0; offset < items.size(); offset += sizeof(item)) {
            std::memcpy(&item, &items[offset], sizeof(item));
            fmt::format_to(std::back_inserter(text), "{}{}", column_ == 0 ? "" : " ",
                           printable(item));
            if (++column_ == line_items_) {
                text += '\n';
                column_ = 0;
            }
        }
    });
    return text;
}

}  // namespace upsweep::cli
