#pragma once

#include <string_view>
#include <vector>

#include "files/input.hpp"
#include "upsweep/types.hpp"

/// The library's types, and the items of arrays.
namespace upsweep::cli {

/// Of the type's one item, or of its four.
ItemType item_of(Type type);

/// The library's name for the input's items. Refuses any that `subject` does not take.
Type type_among(const Input& input, const std::vector<Type>& types, std::string_view subject);

/// Of a number, or a boolean, which is a flag.
Type scalar_type(ItemType type);

/// The same of the input's items. Refuses others.
Type scalar_type(const Input& input, std::string_view subject);

/// The same, but a boolean is the byte that holds it.
Type key_type(const Input& input, std::string_view subject);

/// What is combined before it is stored as `output`.
ItemType accumulator_of(ItemType output);

}  // namespace upsweep::cli
