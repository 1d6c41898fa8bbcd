#include "kernel/element.hpp"

#include <optional>
#include <string>

#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"
#include "upsweep/internal/parts.hpp"
#include "upsweep/internal/type_table.hpp"

namespace upsweep::internal {
namespace {

const TypeRow* row_of(Type type) {
    const auto index = static_cast<std::size_t>(type);
    return index < type_table.size() ? &type_table[index] : nullptr;
}

Scalar scalar_of(const TypeRow& row) {
    if (row.is_float()) {
        return Scalar::floating;
    }
    return row.number == Number::signed_integer ? Scalar::signed_integer : Scalar::unsigned_integer;
}

/// As an input that is widened, or as a narrow output. `Format::value` if it cannot be either.
Format format_of(const TypeRow& row) {
    if (row.bytes() > word_bytes || row.type == Type::f32) {
        return Format::value;
    }
    switch (row.number) {
        case Number::unsigned_integer:
            return Format::unsigned_integer;
        case Number::signed_integer:
            return Format::signed_integer;
        case Number::flag:
            return Format::flag;
        case Number::floating:
            break;
    }
    return row.type == Type::f16 ? Format::f16 : Format::bf16;
}

/// The operators' module for an output of this type. Floats are compared as integers.
const char* module_of(const TypeRow& row, Op op) {
    if (row.type == Type::f64 && op != Op::min && op != Op::max) {
        return "f64";
    }
    if (row.components != 1) {
        return "w4";
    }
    return row.bytes() > word_bytes ? "w2" : "w1";
}

bool is_narrow_integer(const TypeRow& row) {
    return row.is_narrow() && !row.is_float() && row.type != Type::flag;
}

bool can_become(const TypeRow& from, const TypeRow& to) {
    if (to.type == Type::flag || from.type == to.type) {
        return to.type != Type::flag;
    }
    if (format_of(from) == Format::value || to.type == Type::f64 || to.components != 1) {
        return false;
    }
    // A float holds every integer of half its width.
    const bool keeps_values =
        from.number == Number::unsigned_integer || from.number == to.number || to.is_float();
    return from.type == Type::flag || (to.bits > from.bits && keeps_values);
}

Error refuse_output(const TypeRow& from, const TypeRow& to) {
    std::string choices;
    for (const TypeRow& row : type_table) {
        if (can_become(from, row)) {
            choices.append(choices.empty() ? "" : ", ").append(row.name);
        }
    }
    return unsupported("output_type", from.name, " cannot become ", to.name, "; it can become ",
                       choices);
}

Error refuse_wrapping(const TypeRow& row, Op op) {
    return invalid("output_type", op == Op::add ? "sums" : "products", " of ", row.name,
                   " need one: a wider type, such as ",
                   row.number == Number::signed_integer ? "i64" : "u64", ", or ", row.name,
                   " to let them wrap");
}

Stored stored_as(const TypeRow& row, std::uint32_t value_words) {
    return {row.bytes(),
            row.bytes() == bytes_of_words(value_words) ? Format::value : format_of(row)};
}

Stored whole_words(std::uint32_t words) {
    return {words * word_bytes};
}

std::optional<Arithmetic> arithmetic_of(Op op) {
    switch (op) {
        case Op::add:
            return Arithmetic::add;
        case Op::mul:
            return Arithmetic::mul;
        case Op::min:
            return Arithmetic::min;
        case Op::max:
            return Arithmetic::max;
        case Op::affine2d:
        case Op::argmin:
        case Op::argmax:
            break;
    }
    return std::nullopt;
}

}  // namespace

Parameters Element::parameters() const {
    Parameters result;
    result.arithmetic = arithmetic;
    result.scalar = scalar;
    result.commutative = commutative;
    result.input_format = input.format;
    result.input_bits = input.unit_bytes() * byte_bits;
    result.output_format = output.format;
    result.output_bits = output.unit_bytes() * byte_bits;
    return result;
}

std::uint32_t Element::infinity() const {
    if (input.bytes == sizeof(double)) {
        return 0x7FF00000;
    }
    // That of bf16 is the high half of f32's.
    return input.format == Format::f16 ? 0x7C000000 : 0x7F800000;
}

Result<Element> describe_element(const DeviceProfile& profile, Type type, Op op,
                                 const CustomOperator* custom, std::optional<Type> output_type) {
    if constexpr (UPSWEEP_HAS_CUSTOM) {
        if (custom != nullptr && custom->has_operator) {
            return describe_custom(type, op, *custom, output_type);
        }
    }
    const TypeRow* from = row_of(type);
    const TypeRow* to = row_of(output_type.value_or(type == Type::flag ? Type::u32 : type));
    if (from == nullptr || to == nullptr) {
        return invalid(from == nullptr ? "type" : "output_type", "is not a Type");
    }
    if (!can_become(*from, *to)) {
        return refuse_output(*from, *to);
    }
    if (!output_type && is_narrow_integer(*from) && (op == Op::add || op == Op::mul)) {
        return refuse_wrapping(*from, op);
    }
    if (op == Op::affine2d) {
        if (type != Type::f32) {
            return invalid("op", "affine2d needs the type f32");
        }
        const Stored map = whole_words(6);
        return Element{"affine2d", nullptr, 6, map, map, {}, Scalar::floating, false};
    }
    const std::optional<Arithmetic> arithmetic = arithmetic_of(op);
    if (!arithmetic) {
        return invalid("op", "is not an Op");
    }
    if (type == Type::f64 && !profile.capabilities.f64) {
        return unsupported("type", "f64 needs 64-bit floats in shaders, which this device lacks ",
                           "or its host did not enable");
    }
    const std::uint32_t words = divide_up(to->bytes(), word_bytes);
    Element element{module_of(*to, op),    nullptr,     words,          stored_as(*from, words),
                    stored_as(*to, words), *arithmetic, scalar_of(*to), true};
    if (!output_type && type == Type::flag && op == Op::add) {
        element.max_count = UINT32_MAX;
    }
    return element;
}

Result<Element> describe_element(const DeviceProfile& profile, Type type) {
    return describe_element(profile, type, Op::max);
}

Result<Element> describe_key(const DeviceProfile& profile, Type type) {
    Result<Element> key = describe_element(profile, type == Type::f64 ? Type::i64 : type);
    if (key && (key->words > 2 || type == Type::flag)) {
        return unsupported("type", "keys are integers or floats, not vectors or flags");
    }
    if (key && type == Type::f64) {
        key->scalar = Scalar::floating;
    }
    return key;
}

}  // namespace upsweep::internal
