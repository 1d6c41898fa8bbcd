#include <array>
#include <string_view>

#include "kernel/element.hpp"
#include "upsweep/internal/stamp.hpp"

namespace upsweep::internal {
namespace {

/// What the host's own functions call a built-in operator's value.
std::string_view glsl_type_of(const Element& element) {
    const auto scalar = static_cast<std::size_t>(element.scalar);
    switch (element.words) {
        case 1:
            return std::array{"uint", "int", "float"}[scalar];
        case 2:
            return std::array{"uvec2", "uvec2", "double"}[scalar];
        case quad_words:
            return std::array{"uvec4", "ivec4", "vec4"}[scalar];
        default:
            return "mat3x2";
    }
}

Result<void> check_builtin_value(const Element& element, const CustomOperator& custom) {
    if (!element.custom.any()) {
        return invalid("custom",
                       "defines no operator, and no `load` or `store` for this operation");
    }
    if (element.custom.loads && element.input.format != Format::value) {
        return unsupported("type", "a custom `load` gives what is combined, so its type is not ",
                           "narrow and is the output's too");
    }
    if (element.output.is_narrow() && element.custom.stores) {
        return unsupported("output_type", "a custom `store` takes what is combined, so name a ",
                           "type of 32 bits or more");
    }
    if (glsl_type_of(element) != custom.builtin_type) {
        return invalid("type", "these options combine a ", glsl_type_of(element),
                       ", and the custom file's values are ", custom.builtin_type);
    }
    return {};
}

}  // namespace

Result<Element> describe_custom(Type type, Op op, const CustomOperator& custom,
                                std::optional<Type> output_type) {
    if (output_type) {
        return invalid("output_type", "a custom operator's output is its Value");
    }
    if (type != Type::u32 || op != Op::add) {
        return invalid("custom", "stands in for type and op, which must keep their defaults");
    }
    if (custom.words == 0 || custom.words > max_element_words ||
        (custom.input_words != 1 && custom.input_words != custom.words)) {
        return invalid("custom", "is not a compiled operator of 1 to 16 words");
    }
    UPSWEEP_TRY(check_stamp(custom));
    Element element{"custom",
                    &custom.pack,
                    custom.words,
                    {custom.input_words * word_bytes},
                    {custom.words * word_bytes}};
    element.commutative = false;
    element.is_custom = true;
    return element;
}

Result<Element> with_custom_functions(Element element, const CustomOperator& custom,
                                      const CustomFunction& load, const CustomFunction& store) {
    UPSWEEP_TRY(check_stamp(custom));
    element.custom_pack = &custom.pack;
    element.custom = {custom, load, store};
    return element;
}

Result<Element> with_load_and_store(const Element& element, const CustomOperator& custom,
                                    const CustomFunction& store) {
    Result<Element> changed = with_custom_functions(element, custom, custom.load, store);
    UPSWEEP_TRY(changed);
    if (changed->custom.any()) {
        changed->max_count = UINT32_MAX;
    }
    if (!custom.has_operator) {
        UPSWEEP_TRY(check_builtin_value(*changed, custom));
    }
    return changed;
}

}  // namespace upsweep::internal
