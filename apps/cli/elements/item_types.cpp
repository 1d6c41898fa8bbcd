#include "elements/item_types.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "failure.hpp"

namespace upsweep::cli {
namespace {

struct NamedType {
    Type type;
    ItemType item;
};

/// A scalar comes before the vector of its items.
constexpr auto named_types = std::to_array<NamedType>({
    {Type::u32, u32_item},
    {Type::i32, i32_item},
    {Type::f32, f32_item},
    {Type::u64, u64_item},
    {Type::i64, i64_item},
    {Type::f64, f64_item},
    {Type::u8, u8_item},
    {Type::i8, i8_item},
    {Type::u16, u16_item},
    {Type::i16, i16_item},
    {Type::f16, f16_item},
    {Type::bf16, bf16_item},
    {Type::flag, bool_item},
    {Type::uvec4, u32_item},
    {Type::ivec4, i32_item},
    {Type::vec4, f32_item},
});

}  // namespace

ItemType item_of(Type type) {
    return std::ranges::find(named_types, type, &NamedType::type)->item;
}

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

Type scalar_type(ItemType type) {
    return std::ranges::find(named_types, type, &NamedType::item)->type;
}

Type scalar_type(const Input& input, std::string_view subject) {
    if (input.type().kind == ItemKind::complex) {
        throw Failure("{}: the type {} is not supported; {} takes booleans, integers and floats",
                      input.name(), name_of(input.type()), subject);
    }
    return scalar_type(input.type());
}

Type key_type(const Input& input, std::string_view subject) {
    return input.type() == bool_item ? Type::u8 : scalar_type(input, subject);
}

ItemType accumulator_of(ItemType output) {
    return {output == bf16_item ? ItemKind::real : output.kind, std::max(output.bytes, 4U)};
}

}  // namespace upsweep::cli
