#include "elements/elements.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "elements/indices.hpp"
#include "elements/view.hpp"
#include "failure.hpp"
#include "files/formats.hpp"
#include "files/text.hpp"

namespace upsweep::cli {
namespace {

constexpr std::uint32_t affine2d_words = 6;
constexpr std::uint32_t vector_words = 4;

Type scalar_type(const Input& input, std::string_view subject) {
    if (input.type().is_complex) {
        throw Failure("{}: the type {} is not supported; {} takes booleans, integers and floats",
                      input.name(), name_of(input.type()), subject);
    }
    return input.type().scalar;
}

/// The type itself, unless it is a vector.
ItemType item_of(Type type) {
    const verify::Format& format = verify::format_of(type);
    const std::vector<Type> scalars = scalar_types();
    return *std::ranges::find_if(scalars, [&format](Type scalar) {
        const verify::Format& other = verify::format_of(scalar);
        return other.number == format.number && other.bits == format.bits &&
               other.fraction_bits == format.fraction_bits;
    });
}

/// Takes the fewest trailing axes that hold `words` items as a row. Input that has no shape of its
/// own is cut into rows.
void split_into_rows(const Input& input, const ViewRequest& view, std::uint32_t words,
                     std::string_view subject, Elements& elements) {
    elements.items = words;
    elements.result_row = words == 1 ? Shape{} : Shape{words};
    if (!input.has_shape()) {
        return;
    }
    const Shape& shape = view.shape ? *view.shape : input.shape();
    if (!view.shape && input.source() != Source::npy) {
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

Elements custom_elements(const Input& input, const CombiningRequest& request) {
    const path& file = *request.operator_file;
    type_among(input, {Type::u32, Type::i32, Type::f32}, "--operator");
    Elements elements;
    elements.custom = load_operator(file);
    const CustomOperator& custom = *elements.custom;
    if (!custom.has_operator || custom.load.is_defined || custom.store.is_defined) {
        throw Failure(
            "{}: --operator takes only an operator; loads and stores need a host's buffers",
            file.string());
    }
    split_into_rows(input, request.view, custom.input_words, file.string(), elements);
    if (custom.words != custom.input_words) {
        elements.result_row = {custom.words};
    }
    return elements;
}

Elements built_in_elements(const Input& input, const CombiningRequest& request, Op op) {
    Elements elements;
    if (op == Op::affine2d) {
        if (request.vectors) {
            throw UsageError("--components: affine2d has elements of its own");
        }
        elements.type = type_among(input, {Type::f32}, "affine2d");
        split_into_rows(input, request.view, affine2d_words, "affine2d", elements);
    } else if (request.vectors) {
        elements.type = type_among(input, {Type::uvec4, Type::ivec4, Type::vec4}, "--components 4");
        split_into_rows(input, request.view, vector_words, "--components 4", elements);
    } else {
        elements.type = scalar_type(input, "the operation");
        if (input.has_shape()) {
            elements.shape = request.view.shape.value_or(input.shape());
        }
    }
    return elements;
}

/// Unasked, neither a narrow integer nor a count of booleans wraps.
ItemType usual_result(const Elements& elements, Op op) {
    const ItemType item = elements.input_item;
    if (item == Type::flag) {
        return op == Op::add ? index_type(product(*elements.shape)) : Type::u32;
    }
    const bool may_grow = op == Op::add || op == Op::mul;
    if (may_grow && item.is_integer() && item.format().is_narrow()) {
        return item.is_signed_integer() ? Type::i64 : Type::u64;
    }
    return item;
}

Value parse_initial(std::string_view text, const Elements& elements, Op op) {
    const std::uint64_t items = product(elements.result_row);
    if ((op == Op::min || op == Op::max) && elements.result_item.is_integer()) {
        // It may be a result, so it must be in the range of those.
        parse_element(text, elements.result_item, items, "--init");
    }
    return parse_element(text, elements.carry_item(), items, "--init");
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

Type type_among(const Input& input, const std::vector<Type>& types, std::string_view subject) {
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

Type key_type(const Input& input, std::string_view subject) {
    return input.type() == Type::flag ? Type::u8 : scalar_type(input, subject);
}

Input open_operands(const CombiningRequest& request, Op op, Layout layout) {
    Input input =
        open_input(request.input, op == Op::affine2d ? std::optional(Type::f32) : std::nullopt);
    if ((layout != Layout::flat && layout != Layout::reset_list) || request.view.shape) {
        input.find_shape();
    }
    if (request.view.shape) {
        check_view(request.view, input);
    }
    return input;
}

Elements elements_of(const Input& input, const CombiningRequest& request, Op op,
                     std::optional<Type> output_type) {
    Elements elements = request.operator_file ? custom_elements(input, request)
                                              : built_in_elements(input, request, op);
    if (request.view.strides) {
        elements.strides = element_strides(request.view, elements.shape->size(), input.type());
    }
    elements.input_item = input.type();
    elements.result_item = output_type ? *output_type : usual_result(elements, op);
    if (!request.operator_file && elements.items == 1) {
        elements.output_type =
            verify::gives_indices(op) ? std::nullopt : std::optional(elements.result_item.scalar);
    } else if (elements.result_item != input.type()) {
        throw Failure("--out-type: rows, and the values of an --operator, keep their type");
    }
    if (request.initial) {
        elements.initial = parse_initial(*request.initial, elements, op);
    }
    return elements;
}

Row row_for_each(const Input& leader, const Input& array) {
    const std::optional<Shape> shape = trailing_axes(leader.shape(), array.shape());
    if (!shape) {
        throw Failure("{}: the shape {} does not have one row for each item of {}, of shape {}",
                      array.name(), text_of(array.shape()), leader.name(), text_of(leader.shape()));
    }
    return {*shape, product(*shape) * array.type().bytes()};
}

std::uint32_t words_in(const Row& row, const Input& array) {
    if (row.bytes == 0 || row.bytes % 4 != 0 || row.bytes / 4 > max_element_words) {
        throw Failure("{}: a row must be 1 to {} whole 32-bit words, and this one has {} bytes",
                      array.name(), max_element_words, row.bytes);
    }
    return static_cast<std::uint32_t>(row.bytes / 4);
}

Value parse_element(std::string_view text, ItemType type, std::uint64_t items,
                    std::string_view flag) {
    const Bytes bytes = parse_list(text, type, flag);
    if (bytes.size() != items * type.bytes()) {
        throw UsageError("{}: got {} numbers, and an element has {}", flag,
                         bytes.size() / type.bytes(), items);
    }
    return {bytes.data(), bytes.size()};
}

}  // namespace upsweep::cli
