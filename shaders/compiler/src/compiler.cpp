#include "upsweep/compiler.hpp"

#include <algorithm>
#include <list>
#include <new>

#include "adapter.hpp"
#include "embedded.hpp"
#include "library.hpp"

namespace upsweep::compiler {
namespace {

using NameList = std::vector<std::string>;

struct OwnedOperator : CustomOperator {
    std::vector<CompiledShader> compiled;
    std::vector<Shader> views;
};

/// The catalog's elements that have built-in operators for a type.
NameList elements_for(std::string_view builtin_type) {
    if (builtin_type == "double") {
        return {"f64", "w2"};
    }
    if (builtin_type == "mat3x2") {
        return {"affine2d"};
    }
    return {contains(builtin_type, "4") ? "w4" : contains(builtin_type, "2") ? "w2" : "w1"};
}

/// Collects the modules of each operation that has a use for a user's file.
class Modules {
public:
    Modules(const CustomFile& file, CustomOperator& custom) : file_(file), custom_(custom) {
        custom.has_operator = file.has_operator();
        add_scans();
        add_reductions();
        if (file.has(Role::keep) || file.has(Role::store_kept)) {
            const Adapted& part =
                take({false, if_defined(Role::keep), if_defined(Role::store_kept)});
            custom.keep = part.load;
            custom.store_kept = part.store;
            add(part, {"compact"}, {"keep"});
        }
        if (file.has(Role::key)) {
            const Adapted& part = take({false, Role::key});
            custom.key = part.load;
            add(part, {"histogram"}, {"w1"});
        }
    }

    [[nodiscard]] std::vector<CompiledShader> compile() const {
        try {
            return translate_variants(variants_, [this](const Variant& variant) {
                return variant_spirv(variant, parts_of_variants_.at(variant.name)->file);
            });
        } catch (const CompileError& error) {
            // Such as a function that ESSL lacks, which the message quotes.
            const std::string cause = error.what();
            const std::size_t word = cause.find('\'') + 1;
            throw file_.outline().error(cause.substr(word, cause.find('\'', word) - word), cause);
        }
    }

    [[nodiscard]] bool has_loops(const std::string& variant) const {
        return parts_of_variants_.at(variant)->has_loops;
    }

private:
    [[nodiscard]] std::optional<Role> if_defined(Role role) const {
        return file_.has(role) ? std::optional(role) : std::nullopt;
    }

    const Adapted& take(const Selection& selection) {
        const Adapted& part = parts_.emplace_back(adapt(file_, selection));
        custom_.resources = part.resources;
        return part;
    }

    [[nodiscard]] NameList combining_elements() const {
        return file_.has_operator() ? NameList{"custom"} : elements_for(custom_.builtin_type);
    }

    void add_scans() {
        const Selection selection = {file_.has_operator(), if_defined(Role::load),
                                     if_defined(Role::store)};
        if (file_.value_type().empty()) {
            return;
        }
        const Adapted& part = take(selection);
        if (!file_.has_operator() && *part.builtin_type == '\0') {
            throw file_.outline().error(
                file_.line_of(selection.load.value_or(Role::store)),
                "no built-in operator takes " + file_.value_type() + "; use uint, int, float, " +
                    "uvec2, double, uvec4, ivec4, vec4 or mat3x2, or "
                    "define `identity` and `combine`; a helper needs another "
                    "name than `load` or `store`");
        }
        custom_.words = part.words;
        custom_.input_words = file_.has_lift() && !selection.load ? 1 : part.words;
        custom_.builtin_type = part.builtin_type;
        custom_.load = part.load;
        custom_.store = part.store;
        add(part,
            selection.load || selection.store ? NameList{"scan"}
                                              : NameList{"scan", "lines", "column_walk"},
            combining_elements());
    }

    void add_reductions() {
        if (file_.has(Role::load)) {
            const Adapted& part = take({file_.has_operator(), Role::load});
            add(part, {"reduce"}, combining_elements());
            // For argmin and argmax.
            if (!file_.has_operator() && part.words <= 2) {
                add(part, {"reduce_lines"}, {combining_elements().back()});
            }
        } else if (file_.has_operator()) {
            add(take({true}), {"reduce", "reduce_lines"}, {"custom"});
        }
    }

    void add(const Adapted& part, const NameList& kernels, const NameList& elements) {
        for (Variant variant :
             elements.front() == "custom" ? custom_variants() : builtin_variants()) {
            if (!is_among(variant, kernels, elements)) {
                continue;
            }
            for (const auto& [macro, is_defined] :
                 {std::pair{"CUSTOM_LOAD", part.load.is_defined},
                  std::pair{"CUSTOM_STORE", part.store.is_defined},
                  std::pair{"CUSTOM_FUNCTIONS", part.load.is_defined || part.store.is_defined}}) {
                if (is_defined) {
                    variant.defines.emplace_back(macro, 1);
                }
            }
            parts_of_variants_[variant.name] = &part;
            variants_.push_back(std::move(variant));
        }
    }

    static bool is_among(const Variant& variant, const NameList& kernels,
                         const NameList& elements) {
        return std::any_of(kernels.begin(), kernels.end(), [&](const std::string& kernel) {
            return std::any_of(elements.begin(), elements.end(), [&](const std::string& element) {
                return starts_with(variant.name, kernel + "." + element);
            });
        });
    }

    const CustomFile& file_;
    CustomOperator& custom_;
    std::list<Adapted> parts_;
    std::vector<Variant> variants_;
    std::map<std::string, const Adapted*> parts_of_variants_;
};

std::shared_ptr<const CustomOperator> compile_kernels(const CustomFile& file) {
    auto owned = std::make_shared<OwnedOperator>();
    const Modules modules(file, *owned);
    owned->stamp = embedded_stamp();
    owned->compiled = modules.compile();
    for (CompiledShader& shader : owned->compiled) {
        shader.operator_has_loops = modules.has_loops(shader.name);
        owned->views.push_back(shader.view());
    }
    owned->pack.shaders = owned->views;
    return owned;
}

}  // namespace

Result<std::shared_ptr<const CustomOperator>> compile_operator(std::string_view source,
                                                               std::string_view file_name) {
    try {
        return compile_kernels(CustomFile(source, std::string(file_name)));
    } catch (const CompileError& error) {
        return Error{ErrorCode::failed, error.what()};
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::out_of_memory, std::string(file_name) + ": out of memory"};
    } catch (const std::exception& error) {
        return Error{ErrorCode::failed, std::string(file_name) + ": " + error.what()};
    }
}

}  // namespace upsweep::compiler
