#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "elements/operator_file.hpp"
#include "files/input.hpp"
#include "requests.hpp"

/// How the items of an array make up the elements of an operation.
namespace upsweep::cli {

/// What a scan or a reduction works on.
struct Elements {
    Type type = Type::u32;
    /// Null for a built-in operator.
    std::shared_ptr<const CustomOperator> custom;
    /// Empty for rows, operators and indices.
    std::optional<Type> output_type;
    Initial initial;
    /// The leading axes of the input or of its view, which count elements, if it has a shape.
    std::optional<Shape> shape;
    /// In bytes, for those axes. Empty unless the view has strides.
    std::vector<std::int64_t> strides;
    /// The input's items in one element.
    std::uint64_t items = 1;
    ItemType input_item;
    ItemType result_item;
    /// The axes of one element of the result.
    Shape result_row;

    /// They refer to these elements' operator.
    template <typename Options>
    [[nodiscard]] Options applied_to(Options options) const {
        options.type = type;
        options.custom = custom.get();
        options.output_type = output_type;
        options.strided = !strides.empty();
        return options;
    }

    [[nodiscard]] ItemType carry_item() const {
        return verify::accumulator_for(result_item.scalar);
    }

    /// Of one element.
    [[nodiscard]] std::uint64_t input_bytes() const { return items * input_item.bytes(); }
    [[nodiscard]] std::uint64_t result_bytes() const {
        return product(result_row) * result_item.bytes();
    }
    [[nodiscard]] std::uint64_t carry_bytes() const {
        return product(result_row) * carry_item().bytes();
    }
};

/// The one whose scalars are the input's items. Refuses items that `subject` does not take.
Type type_among(const Input& input, const std::vector<Type>& types, std::string_view subject);

/// Of the input's items, which are not complex. A boolean is the byte that holds it.
Type key_type(const Input& input, std::string_view subject);

/// Its default type suits the operator, and it has a shape if the layout or the view needs one.
Input open_operands(const CombiningRequest& request, Op op, Layout layout);

/// Compiles the operator, if it is the user's.
Elements elements_of(const Input& input, const CombiningRequest& request, Op op,
                     std::optional<Type> output_type);

/// What goes with each item of another array: a payload with its key, an element with its flag.
struct Row {
    Shape shape;
    std::uint64_t bytes = 0;
};

/// Refuses an array that has no row for each item of `leader`. Both have a shape.
Row row_for_each(const Input& leader, const Input& array);

/// Refuses a row of the array that is not 1 to 16 whole words.
std::uint32_t words_in(const Row& row, const Input& array);

/// One element from a list of `items` numbers.
Value parse_element(std::string_view text, ItemType type, std::uint64_t items,
                    std::string_view flag);

}  // namespace upsweep::cli
