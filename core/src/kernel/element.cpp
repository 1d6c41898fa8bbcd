#include "kernel/element.hpp"

#include <algorithm>
#include <optional>

#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"
#include "upsweep/internal/stamp.hpp"

namespace upsweep::internal {
namespace {

struct TypeRow {
    Type type;
    const char* name;
    std::uint32_t words;
    Scalar scalar;
};

constexpr std::array<TypeRow, 9> type_rows = {{
    {Type::u32, "w1", 1, Scalar::unsigned_integer},
    {Type::i32, "w1", 1, Scalar::signed_integer},
    {Type::f32, "w1", 1, Scalar::floating},
    {Type::u64, "w2", 2, Scalar::unsigned_integer},
    {Type::i64, "w2", 2, Scalar::signed_integer},
    {Type::f64, "f64", 2, Scalar::floating},
    {Type::uvec4, "w4", 4, Scalar::unsigned_integer},
    {Type::ivec4, "w4", 4, Scalar::signed_integer},
    {Type::vec4, "w4", 4, Scalar::floating},
}};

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

Result<Element> describe_custom(Type type, Op op, const CustomOperator& custom) {
    if (type != Type::u32 || op != Op::add) {
        return invalid("custom", "stands in for type and op, which must keep their defaults");
    }
    if (custom.words == 0 || custom.words > max_element_words ||
        (custom.input_words != 1 && custom.input_words != custom.words)) {
        return invalid("custom", "is not a compiled operator of 1 to 16 words");
    }
    UPSWEEP_TRY(check_stamp(custom));
    Element element{"custom", custom.shaders, custom.words, custom.input_words};
    element.commutative = false;
    return element;
}

}  // namespace

Parameters Element::parameters() const {
    Parameters result;
    result.arithmetic = arithmetic;
    result.scalar = scalar;
    result.commutative = commutative;
    return result;
}

Result<Element> describe_element(const DeviceProfile& profile, Type type, Op op,
                                 const CustomOperator* custom) {
    if (custom != nullptr) {
        return describe_custom(type, op, *custom);
    }
    const auto* row = std::find_if(type_rows.data(), type_rows.data() + type_rows.size(),
                                   [type](const TypeRow& one) { return one.type == type; });
    if (row == type_rows.data() + type_rows.size()) {
        return invalid("type", "is not a Type");
    }
    if (op == Op::affine2d) {
        if (type != Type::f32) {
            return invalid("op", "affine2d needs the type f32");
        }
        return Element{"affine2d", profile.shaders, 6, 6, {}, Scalar::floating, false};
    }
    const std::optional<Arithmetic> arithmetic = arithmetic_of(op);
    if (!arithmetic) {
        return invalid("op", "is not an Op");
    }
    if (type == Type::f64 && !profile.capabilities.f64) {
        return unsupported("type", "f64 needs 64-bit floats in shaders, which this device lacks ",
                           "or its host did not enable");
    }
    // Floats are compared as integers.
    const bool compares_f64 = type == Type::f64 && (op == Op::min || op == Op::max);
    return Element{compares_f64 ? "w2" : row->name,
                   profile.shaders,
                   row->words,
                   row->words,
                   *arithmetic,
                   row->scalar,
                   true};
}

}  // namespace upsweep::internal
