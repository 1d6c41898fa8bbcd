#include "elements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "failure.hpp"
#include "formats.hpp"
#include "text.hpp"

namespace upsweep::cli {
namespace {

constexpr std::uint32_t affine2d_words = 6;
constexpr std::uint32_t vector_words = 4;

ItemType item_of(Type type) {
    switch (type) {
        case Type::u32:
        case Type::uvec4:
            return u32_item;
        case Type::i32:
        case Type::ivec4:
            return i32_item;
        case Type::f32:
        case Type::vec4:
            return f32_item;
        case Type::u64:
            return u64_item;
        case Type::i64:
            return i64_item;
        default:
            break;
    }
    return f64_item;
}

/// Takes the fewest trailing axes that hold `words` items as a row. Input that has no shape of its
/// own is cut into rows.
void split_into_rows(const Input& input, std::uint32_t words, std::string_view subject,
                     Elements& elements) {
    elements.items = words;
    elements.result_row = words == 1 ? Shape{} : Shape{words};
    if (!input.has_shape()) {
        return;
    }
    const Shape& shape = input.shape();
    if (input.source() != Source::npy) {
        if (shape[0] % words != 0) {
            throw Failure("{}: {} takes rows of {} items, and {} items do not make whole rows",
                          input.name(), subject, words, shape[0]);
        }
        elements.shape = Shape{shape[0] / words};
        return;
    }
    const bool column = shape.size() > 1 && shape.back() == 1;
    for (std::size_t axes = column ? 1 : 0; axes <= shape.size(); ++axes) {
        const auto row = std::span(shape).last(axes);
        if (product(row) == words) {
            elements.shape.emplace(shape.begin(), shape.end() - std::ssize(row));
            elements.result_row.assign(row.begin(), row.end());
            return;
        }
    }
    throw Failure("{}: {} takes an array of shape (n, {}), not {}", input.name(), subject, words,
                  text_of(shape));
}

Elements custom_elements(const Input& input, const path& file) {
    type_among(input, {Type::u32, Type::i32, Type::f32}, "--operator");
    Elements elements;
    elements.custom = load_operator(file);
    const CustomOperator& custom = *elements.custom.compiled;
    split_into_rows(input, custom.input_words, file.string(), elements);
    if (custom.words != custom.input_words) {
        elements.result_row = {custom.words};
    }
    return elements;
}

Elements built_in_elements(const Input& input, const OperatorRequest& combine) {
    Elements elements;
    elements.op = combine.op;
    if (combine.op == Op::affine2d) {
        if (combine.vectors) {
            throw UsageError("--components: affine2d has elements of its own");
        }
        elements.type = type_among(input, {Type::f32}, "affine2d");
        split_into_rows(input, affine2d_words, "affine2d", elements);
    } else if (combine.vectors) {
        elements.type = type_among(input, {Type::uvec4, Type::ivec4, Type::vec4}, "--components 4");
        split_into_rows(input, vector_words, "--components 4", elements);
    } else {
        elements.type =
            type_among(input, {Type::u32, Type::i32, Type::f32, Type::u64, Type::i64, Type::f64},
                       "the operation");
        if (input.has_shape()) {
            elements.shape = input.shape();
        }
    }
    return elements;
}

/// The axes of `array` that are left after those that count the items of `leader`.
std::optional<Shape> trailing_axes(const Shape& leader, const Shape& array) {
    if (array.size() >= leader.size() && std::equal(leader.begin(), leader.end(), array.begin())) {
        return Shape(array.begin() + std::ssize(leader), array.end());
    }
    for (auto end = array.begin(); end != array.end();) {
        // Unless one side is flat, another shape of the same size is a mistake, such as a
        // transpose.
        const bool one_is_flat = ++end == array.begin() + 1 || leader.size() <= 1;
        if (one_is_flat && product({array.begin(), end}) == product(leader)) {
            return Shape(end, array.end());
        }
    }
    return array.empty() && product(leader) == 1 ? std::optional(array) : std::nullopt;
}

}  // namespace

Type type_among(const Input& input, std::initializer_list<Type> types, std::string_view subject) {
    std::vector<std::string> names;
    for (const Type type : types) {
        if (item_of(type) == input.type()) {
            return type;
        }
        names.push_back(name_of(item_of(type)));
    }
    throw Failure("{}: the type {} is not supported; {} takes {}", input.name(),
                  name_of(input.type()), subject, fmt::join(names, ", "));
}

Input open_operands(const InputRequest& request, const OperatorRequest& combine) {
    return open_input(request, combine.op == Op::affine2d ? f32_item : u32_item);
}

Elements elements_of(const Input& input, const OperatorRequest& combine) {
    Elements elements =
        combine.file ? custom_elements(input, *combine.file) : built_in_elements(input, combine);
    const std::uint64_t result_items = product(elements.result_row);
    elements.input_bytes = elements.items * input.type().bytes;
    elements.result_bytes = result_items * input.type().bytes;
    if (combine.initial) {
        elements.initial = parse_element(*combine.initial, input.type(), result_items, "--init");
    }
    return elements;
}

Row row_for_each(const Input& leader, const Input& array) {
    const std::optional<Shape> shape = trailing_axes(leader.shape(), array.shape());
    if (!shape) {
        throw Failure("{}: the shape {} does not have one row for each item of {}, of shape {}",
                      array.name(), text_of(array.shape()), leader.name(), text_of(leader.shape()));
    }
    const std::uint64_t bytes = product(*shape) * array.type().bytes;
    if (bytes == 0 || bytes % 4 != 0 || bytes / 4 > max_element_words) {
        throw Failure("{}: a row must be 1 to {} whole 32-bit words, and this one has {} bytes",
                      array.name(), max_element_words, bytes);
    }
    return {*shape, static_cast<std::uint32_t>(bytes / 4)};
}

Value parse_element(std::string_view text, ItemType type, std::uint64_t items,
                    std::string_view flag) {
    const Bytes bytes = parse_list(text, type, flag);
    if (bytes.size() != items * type.bytes) {
        throw UsageError("{}: got {} numbers, and an element has {}", flag,
                         bytes.size() / type.bytes, items);
    }
    return {bytes.data(), bytes.size()};
}

}  // namespace upsweep::cli
