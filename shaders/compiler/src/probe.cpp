#include "probe.hpp"

#include <spirv_glsl.hpp>

#include <algorithm>

#include "effects.hpp"
#include "front_end.hpp"
#include "instructions.hpp"
#include "plain_forms.hpp"

namespace upsweep::compiler {
namespace {

constexpr std::string_view caller_prefix = "upsweep_";

/// Each is appended to the user's text as a file of its own, so an error in it tells what is amiss.
struct Caller {
    const char* declaration;
    std::string definition;
    const char* call;
};

std::string load_caller(Role role) {
    return role == Role::load
               ? "upsweep_Value upsweep_load(uint upsweep_a) { return load(upsweep_a); }"
           : role == Role::keep
               ? "uint upsweep_load(uint upsweep_a) { return uint(keep(upsweep_a)); }"
               : "uint upsweep_load(uint upsweep_a) { return key(upsweep_a); }";
}

std::string value_type_of(const CustomFile& file, const Selection& selection) {
    if (selection.with_operator) {
        return "Value";
    }
    const bool has_values = selection.load == Role::load || selection.store == Role::store;
    return has_values ? file.value_type() : "uint";
}

std::vector<Caller> callers_of(const CustomFile& file, const Selection& selection) {
    std::vector<Caller> callers = {
        {"struct Value",
         "#define upsweep_Value " + value_type_of(file, selection) +
             "\nupsweep_Value upsweep_value() { upsweep_Value upsweep_a; return upsweep_a; }",
         "upsweep_value();"}};
    if (selection.with_operator) {
        callers.push_back({"Value identity()", "Value upsweep_identity() { return identity(); }",
                           "upsweep_identity();"});
        callers.push_back({"Value combine(Value earlier, Value later)",
                           "Value upsweep_combine(Value upsweep_a, Value upsweep_b) {"
                           " return combine(upsweep_a, upsweep_b); }",
                           "upsweep_combine(upsweep_value(), upsweep_value());"});
    }
    if (selection.with_operator && file.has_lift() && !selection.load) {
        callers.push_back({"Value lift(uint word)",
                           "Value upsweep_lift(uint upsweep_a) { return lift(upsweep_a); }",
                           "upsweep_lift(0u);"});
    }
    if (selection.load) {
        callers.push_back(
            {"Value load(uint index)", load_caller(*selection.load), "upsweep_load(0u);"});
    }
    if (selection.store == Role::store) {
        callers.push_back({"void store(uint index, Value before, Value through)",
                           "void upsweep_store(uint upsweep_a, upsweep_Value upsweep_b,"
                           " upsweep_Value upsweep_c) { store(upsweep_a, upsweep_b, upsweep_c); }",
                           "upsweep_store(0u, upsweep_value(), upsweep_value());"});
    } else if (selection.store) {
        callers.push_back({"void store(uint index, uint place)",
                           "void upsweep_store(uint upsweep_a, uint upsweep_b) {"
                           " store(upsweep_a, upsweep_b); }",
                           "upsweep_store(0u, 0u);"});
    }
    return callers;
}

std::vector<std::uint32_t> compile_with_callers(const CustomFile& file,
                                                const std::vector<Caller>& callers) {
    if (std::any_of(file.outline().functions().begin(), file.outline().functions().end(),
                    [](const Definition& function) { return function.name == "main"; })) {
        throw file.outline().error("main", "the kernels have `main`, so this file cannot");
    }
    Source source = file.source();
    source.with_lines = true;
    std::string calls;
    for (const Caller& caller : callers) {
        source.files.push_back({caller.declaration, clean_text(caller.definition)});
        calls += caller.call;
    }
    source.files.push_back({file.name(), "void main() {" + calls + "}\n"});
    try {
        std::vector<std::uint32_t> spirv = compile_to_spirv(source);
        validate(spirv, file.name());
        return spirv;
    } catch (const CompileError& error) {
        for (const Caller& caller : callers) {
            if (starts_with(error.what(), caller.declaration)) {
                throw CompileError(file.name() + ": an operator must define `" +
                                   caller.declaration + "`");
            }
        }
        throw;
    }
}

/// Holds a compiled probe against the rules.
class Inspector : public spirv_cross::CompilerGLSL {
public:
    Inspector(const CustomFile& file, const std::vector<std::uint32_t>& spirv)
        : CompilerGLSL(spirv), file_(file), effects_(spirv) {}

    internal::CustomResources resources() {
        const spirv_cross::ShaderResources found = get_shader_resources();
        internal::CustomResources declared;
        if (file_.has_any_role()) {
            for (const spirv_cross::Resource& block : found.storage_buffers) {
                add_buffer(block, declared);
            }
            for (const spirv_cross::Resource& block : found.push_constant_buffers) {
                add_constants(block, declared);
            }
        }
        for (const std::uint32_t variable : effects_.globals()) {
            if (bindings_.count(variable) == 0 && variable != constants_) {
                throw refuse_variable(variable);
            }
        }
        return declared;
    }

    void check_language(bool allows_double) const {
        const Effects::Lines& lines = effects_.lines();
        const std::string apart = "threads call these functions apart, so they can have no ";
        if (lines.barrier != 0) {
            throw error(lines.barrier, apart + "barrier");
        }
        if (lines.subgroup_operation != 0) {
            throw error(lines.subgroup_operation, apart + "subgroup operation");
        }
        if (file_.has_any_role() && file_.outline().has("gl_WorkGroupSize")) {
            throw error("gl_WorkGroupSize", apart + "gl_WorkGroupSize");
        }
        for (const spv::Capability capability : get_declared_capabilities()) {
            if (capability != spv::CapabilityShader &&
                (capability != spv::CapabilityFloat64 || !allows_double)) {
                const std::string cause = "the file can use only 32-bit types";
                throw lines.scalar_not_of_32_bits != 0 ? error(lines.scalar_not_of_32_bits, cause)
                                                       : error("double", cause);
            }
        }
    }

    void check_pure(const std::string& name, std::uint32_t function) const {
        if (const std::vector<Access> accesses = effects_.of(function); !accesses.empty()) {
            throw error(accesses.front().line,
                        "`" + name + "` can use only its arguments, and no buffer or constant");
        }
    }

    [[nodiscard]] internal::CustomFunction inspect_load(const std::string& name,
                                                        std::uint32_t function) const {
        for (const Access& access : effects_.of(function)) {
            if (access.writes) {
                throw error(access.line, "`" + name + "` writes to `" + name_of(access.variable) +
                                             "`, but may be called more than once for an element");
            }
        }
        return summary_of(function);
    }

    [[nodiscard]] internal::CustomFunction inspect_store(
        std::uint32_t function, const std::string& load_name,
        const internal::CustomFunction& load) const {
        for (const Access& access : effects_.of(function)) {
            if (access.writes && (load.reads >> bindings_.at(access.variable) & 1U) != 0) {
                throw error(access.line, "`store` writes to `" + name_of(access.variable) +
                                             "`, which `" + load_name + "` reads");
            }
        }
        return summary_of(function);
    }

private:
    template <typename Place>
    [[nodiscard]] CompileError error(const Place& place, const std::string& cause) const {
        return file_.outline().error(place, cause);
    }

    /// Of a block, that of the block.
    [[nodiscard]] std::string name_of(std::uint32_t variable) const {
        const std::uint32_t type = expression_type(variable).self;
        const bool is_block = has_decoration(type, spv::DecorationBlock) ||
                              has_decoration(type, spv::DecorationBufferBlock);
        return get_name(is_block ? type : variable);
    }

    [[nodiscard]] CompileError refuse_variable(std::uint32_t variable) const {
        const std::string name = name_of(variable);
        return error(name, file_.has_any_role()
                               ? "`" + name + "` is not a storage buffer or a push constant, " +
                                     "which are the only variables that the file can have"
                               : "an operator can declare only types, constants and functions, " +
                                     ("and `" + name) + "` is a variable");
    }

    void add_buffer(const spirv_cross::Resource& block, internal::CustomResources& declared) {
        const std::string name = name_of(block.id);
        const std::uint32_t binding = get_decoration(block.id, spv::DecorationBinding);
        if (get_decoration(block.id, spv::DecorationDescriptorSet) != 0 ||
            binding >= max_custom_buffers || !get_type(block.type_id).array.empty()) {
            throw error(name, "`" + name + "` must be one block in set 0, at a binding below " +
                                  std::to_string(max_custom_buffers));
        }
        if ((declared.bindings >> binding & 1U) != 0) {
            throw error(name, "`" + name + "` has the binding of another block");
        }
        const spirv_cross::SPIRType& type = get_type(block.base_type_id);
        if (!buffer_is_packing_standard(type, spirv_cross::BufferPackingStd430) &&
            !buffer_is_packing_standard(type, spirv_cross::BufferPackingStd140)) {
            throw error(name, "`" + name + "` has an `offset` or an `align`, which ESSL lacks");
        }
        bindings_[block.id] = binding;
        declared.bindings |= 1U << binding;
        declared.least_bytes.at(binding) =
            static_cast<std::uint32_t>(get_declared_struct_size(type));
    }

    void add_constants(const spirv_cross::Resource& block, internal::CustomResources& declared) {
        const std::size_t bytes = get_declared_struct_size(get_type(block.base_type_id));
        if (bytes > max_custom_constant_bytes) {
            throw error("push_constant", "the constants take " + std::to_string(bytes) +
                                             " bytes, and the limit is " +
                                             std::to_string(max_custom_constant_bytes) +
                                             "; put the rest in a buffer");
        }
        constants_ = block.id;
        declared.constant_bytes = static_cast<std::uint32_t>(bytes);
    }

    [[nodiscard]] internal::CustomFunction summary_of(std::uint32_t function) const {
        internal::CustomFunction summary;
        summary.is_defined = true;
        for (const Access& access : effects_.of(function)) {
            if (access.variable == constants_) {
                summary.reads_constants = true;
            } else {
                (access.writes ? summary.writes : summary.reads) |=
                    1U << bindings_.at(access.variable);
            }
        }
        return summary;
    }

    const CustomFile& file_;
    Effects effects_;
    std::map<std::uint32_t, std::uint32_t> bindings_;
    std::uint32_t constants_ = 0;
};

}  // namespace

Probe::Probe(const CustomFile& file, const Selection& selection) {
    const std::vector<std::uint32_t> named =
        compile_with_callers(file, callers_of(file, selection));
    Inspector inspector(file, named);
    for_each_instruction(named, [&](spv::Op opcode, Span<std::uint32_t> words) {
        // The callers come last, after any function of the user's that is named like them.
        if (opcode == spv::OpFunction && starts_with(inspector.get_name(words[2]), caller_prefix)) {
            const std::string name = inspector.get_name(words[2]).substr(caller_prefix.size());
            functions[name.substr(0, name.find('('))] = words[2];
        }
    });
    resources = inspector.resources();
    inspector.check_language(!selection.with_operator &&
                             value_type_of(file, selection) == "double");
    for (const char* name : {"identity", "combine", "lift"}) {
        if (selection.with_operator && functions.count(name) != 0) {
            inspector.check_pure(name, functions.at(name));
        }
    }
    const std::string load_name = selection.load == Role::keep  ? "keep"
                                  : selection.load == Role::key ? "key"
                                                                : "load";
    if (selection.load) {
        load = inspector.inspect_load(load_name, functions.at("load"));
    }
    if (selection.store) {
        store = inspector.inspect_store(functions.at("store"), load_name, load);
    }
    spirv = strip_names(with_plain_forms(named));
}

}  // namespace upsweep::compiler
