#include "files/npy_header.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
#include <limits>
#include <set>
#include <utility>

#include "failure.hpp"

namespace upsweep::cli {
namespace {

/// NumPy's own limit.
constexpr std::size_t max_rank = 64;

/// The tokens of a Python literal.
class Tokens {
public:
    explicit Tokens(std::string_view text) : rest_(text) {}

    bool accept(std::string_view token) {
        skip_space();
        if (!rest_.starts_with(token)) {
            return false;
        }
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) {
            missing(fmt::format("'{}'", token));
        }
    }

    void expect_end() {
        skip_space();
        if (!rest_.empty()) {
            missing("its end");
        }
    }

    /// Calls `read_item` for each of the items, between commas, up to `closer`.
    template <typename ReadItem>
    void sequence(std::string_view opener, std::string_view closer, const ReadItem& read_item) {
        expect(opener);
        while (!accept(closer)) {
            read_item();
            if (!accept(",")) {
                expect(closer);
                return;
            }
        }
    }

    std::string_view string() {
        const std::string_view quote = accept("\"") ? "\"" : "'";
        if (quote == "'") {
            expect(quote);
        }
        const std::string_view content = rest_.substr(0, rest_.find(quote));
        if (content.size() > 32 ||
            !std::ranges::all_of(content, [](char c) { return c >= ' ' && c <= '~'; })) {
            missing("a key or a type code");
        }
        rest_.remove_prefix(content.size());
        expect(quote);
        return content;
    }

    bool boolean() {
        if (accept("True")) {
            return true;
        }
        expect("False");
        return false;
    }

    std::uint64_t extent() {
        skip_space();
        std::uint64_t value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc{}) {
            missing("an extent from 0 to 2^64 - 1");
        }
        rest_.remove_prefix(end - rest_.data());
        accept("L");  // Python 2's long integers
        return value;
    }

private:
    void skip_space() {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    }

    [[noreturn]] static void missing(std::string_view expected) {
        throw Failure("the .npy header is damaged: expected {}", expected);
    }

    std::string_view rest_;
};

void read_type(Tokens& tokens, NpyHeader& header) {
    if (tokens.accept("[")) {
        throw Failure("structured types are not supported; save a view of plain numbers");
    }
    const std::string_view description = tokens.string();
    const std::string_view code =
        description.substr(description.find_first_of("<>|=") == 0 ? 1 : 0);
    std::vector<ItemType> types = {{Type::f32, true}, {Type::f64, true}};
    std::ranges::copy(scalar_types(), std::back_inserter(types));
    for (const ItemType type : types) {
        if (type != Type::bf16 && code == numpy_code(type)) {
            header.type = type;
            header.big_endian = description.starts_with('>');
            return;
        }
    }
    throw Failure("the type '{}' is not supported", description);
}

Shape read_shape(Tokens& tokens) {
    Shape shape;
    tokens.sequence("(", ")", [&] {
        if (shape.size() == max_rank) {
            throw Failure("the shape has more than {} axes", max_rank);
        }
        shape.push_back(tokens.extent());
    });
    return shape;
}

/// An extent of 0 does not excuse the others: parts of a shape are multiplied too.
void check_size(const NpyHeader& header) {
    std::uint64_t room = std::numeric_limits<std::int64_t>::max() / header.type.bytes();
    for (const std::uint64_t extent : header.shape) {
        if (extent > room) {
            throw Failure("the size of the shape {} overflows", text_of(header.shape));
        }
        room /= std::max<std::uint64_t>(extent, 1);
    }
}

}  // namespace

NpyHeader parse_npy_header(std::string_view text) {
    Tokens tokens(text);
    NpyHeader header;
    std::set<std::string_view> missing_keys{"descr", "fortran_order", "shape"};
    tokens.sequence("{", "}", [&] {
        const std::string_view key = tokens.string();
        if (missing_keys.erase(key) == 0) {
            throw Failure("the .npy header is damaged: unexpected key '{}'", key);
        }
        tokens.expect(":");
        if (key == "descr") {
            read_type(tokens, header);
        } else if (key == "shape") {
            header.shape = read_shape(tokens);
        } else {
            header.fortran_order = tokens.boolean();
        }
    });
    tokens.expect_end();
    if (!missing_keys.empty()) {
        throw Failure("the .npy header is damaged: it has no '{}'", *missing_keys.begin());
    }
    check_size(header);
    return header;
}

}  // namespace upsweep::cli
