// The user's file is compiled alone, and turned back into GLSL with numbers for names. So every
// mistake is found in the user's own text, and no name or macro in it can meet one of ours.
#include "adapter.hpp"

#include "interface/custom.h"
#include "translator.hpp"
#include "unrolling.hpp"
#include "value_words.hpp"

namespace upsweep::compiler {
namespace {

using spirv_cross::CompilerError;

class ProbeTranslator : public Translator {
public:
    ProbeTranslator(const Probe& probe, bool with_operator) : Translator(probe.spirv) {
        for (const auto& [name, id] : probe.functions) {
            const bool is_operators = name == "identity" || name == "combine" || name == "lift";
            if ((is_operators && with_operator) || name == "load" || name == "store") {
                set_name(id, is_operators ? name : "users_" + name);
            }
        }
        value_type_ = get<spirv_cross::SPIRFunction>(probe.functions.at("value")).return_type;
        for (const auto& block : get_shader_resources().storage_buffers) {
            settle_buffer(block, probe.store.writes);
        }
        set_enabled_interface_variables(get_active_interface_variables());
    }

    [[nodiscard]] const spirv_cross::SPIRType& value_type() const { return get_type(value_type_); }

    /// All but `main`, which comes last. The constants are read from a global array.
    std::string declarations(const std::vector<ConstantMember>& constants) {
        std::string text = to_vulkan_glsl(450, false);
        text.erase(text.rfind("void main()"));
        const auto layout = text.find("layout(local_size_x");
        text.erase(layout, text.find('\n', layout) - layout);
        return with_constants_in_array(text.substr(text.find('\n')), constants);
    }

private:
    /// The backends decide what may alias.
    void settle_buffer(const spirv_cross::Resource& block, std::uint32_t written) {
        const std::uint32_t binding = get_decoration(block.id, spv::DecorationBinding);
        set_decoration(block.id, spv::DecorationBinding, UPSWEEP_FIRST_CUSTOM_BINDING + binding);
        if ((written >> binding & 1U) == 0) {
            set_decoration(block.id, spv::DecorationNonWritable);
        }
        unset_decoration(block.id, spv::DecorationRestrict);
        for (std::uint32_t i = 0; i < get_type(block.base_type_id).member_types.size(); ++i) {
            unset_member_decoration(block.base_type_id, i, spv::DecorationRestrict);
        }
    }

    std::uint32_t value_type_ = 0;
};

std::string operator_glue(const ValueWords& words, const std::string& type, bool has_lift) {
    return "#define Value " + type + "\n#define WORDS " + std::to_string(words.size()) + "\n" +
           (has_lift ? "#define HAS_LIFT\n" : "") + words.packing(type, "");
}

std::string load_and_store_glue(const ValueWords& words, const std::string& type,
                                const Selection& selection) {
    const std::string size = "[" + std::to_string(words.size()) + "]";
    const std::string body = " {\n" + std::string(constants_uniform) +
                             " = uvec4[2](custom_constants(0u), custom_constants(1u));\n";
    std::string text = words.packing(type, "custom_");
    if (selection.load) {
        text += "void custom_load(uint index, out uint words" + size + ")" + body +
                "custom_pack(users_load(index), words);\n}\n";
    }
    if (selection.store == Role::store) {
        text += "void custom_store(uint index, uint before" + size + ", uint through" + size + ")" +
                body + "users_store(index, custom_unpack(before), custom_unpack(through));\n}\n";
    } else if (selection.store) {
        text +=
            "void custom_store(uint index, uint place)" + body + "users_store(index, place);\n}\n";
    }
    return text;
}

/// Calls `step`, and blames the first line with this word for what SPIRV-Cross refuses.
template <typename Step>
auto blaming(const CustomFile& file, const std::string& word, const Step& step) {
    try {
        return step();
    } catch (const CompilerError& error) {
        throw file.outline().error(word, error.what());
    }
}

}  // namespace

Adapted adapt(const CustomFile& file, const Selection& selection) {
    const Probe probe(file, selection);
    ProbeTranslator translator(probe, selection.with_operator);
    const ValueWords words = blaming(file, file.value_type(), [&translator] {
        return ValueWords(translator, translator.value_type());
    });
    const std::vector<ConstantMember> constants = blaming(
        file, "push_constant", [&translator] { return translator.name_constant_members(); });
    const std::string declarations =
        blaming(file, "", [&] { return translator.declarations(constants); });
    const std::optional<std::string> unrolled = unroll_loops(declarations);

    const std::string type = translator.type_name(translator.value_type());
    std::string text = "#ifndef UPSWEEP_CUSTOM_GLSL\n#define UPSWEEP_CUSTOM_GLSL\n";
    const bool loads_or_stores = selection.load || selection.store;
    if (loads_or_stores) {
        text += "uvec4 " + std::string(constants_uniform) + "[2];\n";
    }
    text += unrolled.value_or(declarations);
    if (selection.with_operator) {
        text += operator_glue(words, type, probe.functions.count("lift") != 0);
    }
    if (loads_or_stores) {
        text += load_and_store_glue(words, type, selection);
    }
    return {{file.name() + " as adapted", text + "#endif\n"},
            words.size(),
            words.builtin_type(),
            !unrolled,
            probe.load,
            probe.store,
            probe.resources};
}

}  // namespace upsweep::compiler
