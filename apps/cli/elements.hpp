#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string_view>

#include "input.hpp"
#include "operator_file.hpp"
#include "requests.hpp"

/// How the items of an array make up the elements of an operation.
namespace upsweep::cli {

/// The library's name for the input's items. Refuses any that `subject` does not take.
Type type_among(const Input& input, std::initializer_list<Type> types, std::string_view subject);

/// What a scan or a reduction works on.
struct Elements {
    Type type = Type::u32;
    Op op = Op::add;
    OperatorFile custom;
    Initial initial;
    /// The input's leading axes, which count elements, if it has a shape.
    std::optional<Shape> shape;
    /// The input's items in one element.
    std::uint64_t items = 1;
    /// The axes of one element of the result.
    Shape result_row;
    /// Of one element.
    std::uint64_t input_bytes = 0;
    std::uint64_t result_bytes = 0;
};

/// Opens the input. Its default type suits the operator.
Input open_operands(const InputRequest& request, const OperatorRequest& combine);

/// Compiles the operator, if it is the user's.
Elements elements_of(const Input& input, const OperatorRequest& combine);

/// What goes with each item of another array: a payload with its key, an element with its flag.
struct Row {
    Shape shape;
    std::uint32_t words = 0;

    [[nodiscard]] std::uint64_t bytes() const { return std::uint64_t{words} * 4; }
};

/// Refuses an array that has no row of 1 to 16 words for each item of `leader`. Both have a shape.
Row row_for_each(const Input& leader, const Input& array);

/// One element from a list of `items` numbers.
Value parse_element(std::string_view text, ItemType type, std::uint64_t items,
                    std::string_view flag);

}  // namespace upsweep::cli
