#include "element.hpp"

#include "upsweep/internal/errors.hpp"
#include "upsweep/internal/stamp.hpp"

namespace upsweep::internal {
namespace {

struct TypeRow {
    const char* name;
    std::uint32_t words;
    Scalar scalar;
};

/// In the order of `Type`.
constexpr std::array<TypeRow, 9> type_rows = {{
    {"w1", 1, Scalar::unsigned_integer},
    {"w1", 1, Scalar::signed_integer},
    {"w1", 1, Scalar::floating},
    {"w2", 2, Scalar::unsigned_integer},
    {"w2", 2, Scalar::signed_integer},
    {"f64", 2, Scalar::floating},
    {"w4", 4, Scalar::unsigned_integer},
    {"w4", 4, Scalar::signed_integer},
    {"w4", 4, Scalar::floating},
}};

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

Specialization Element::specialization() const {
    Specialization result;
    result.operation = operation;
    result.scalar = scalar;
    result.features = commutative ? feature::commutative : 0;
    return result;
}

Result<Element> describe_element(const DeviceProfile& profile, Type type, Op op,
                                 const CustomOperator* custom) {
    if (custom != nullptr) {
        return describe_custom(type, op, *custom);
    }
    if (static_cast<std::size_t>(type) >= type_rows.size()) {
        return invalid("type", "is not a Type");
    }
    const auto operation = static_cast<std::uint32_t>(op);
    if (operation > static_cast<std::uint32_t>(Op::affine2d)) {
        return invalid("op", "is not an Op");
    }
    if (op == Op::affine2d) {
        if (type != Type::f32) {
            return invalid("op", "affine2d needs the type f32");
        }
        return Element{"affine2d", profile.shaders, 6, 6, 0, Scalar::floating, false};
    }
    if (type == Type::f64 && !profile.capabilities.f64) {
        return unsupported("type", "f64 needs 64-bit floats in shaders, which this device lacks ",
                           "or its host did not enable");
    }
    const TypeRow& row = type_rows[static_cast<std::size_t>(type)];
    return Element{row.name, profile.shaders, row.words, row.words, operation, row.scalar, true};
}

}  // namespace upsweep::internal
