#pragma once

#include <map>
#include <string>
#include <string_view>

#include "outline.hpp"
#include "source.hpp"

namespace upsweep::compiler {

/// The functions that stand in for an operation's loads and stores.
enum class Role { load, keep, key, store, store_kept };

/// A user's file, and what it defines for the kernels.
class CustomFile {
public:
    /// Throws a `CompileError` for a mistake in its text, or in the signature of such a function.
    CustomFile(std::string_view text, const std::string& file_name);

    [[nodiscard]] const Source& source() const { return source_; }
    [[nodiscard]] const Outline& outline() const { return outline_; }
    [[nodiscard]] const std::string& name() const { return source_.files.back().name; }

    /// It is meant to define `Value`, `identity` and `combine`.
    [[nodiscard]] bool has_operator() const { return has_operator_; }
    [[nodiscard]] bool has_lift() const { return find("lift") != nullptr && has_operator_; }
    [[nodiscard]] bool has(Role role) const;
    [[nodiscard]] bool has_any_role() const { return !lines_.empty(); }
    /// Of a role that it has.
    [[nodiscard]] int line_of(Role role) const { return lines_.at(role); }

    /// What the file calls the values of a scan or a reduction. Empty if it has none.
    [[nodiscard]] const std::string& value_type() const { return value_type_; }

private:
    [[nodiscard]] const Definition* find(std::string_view function) const;
    void assign_role(const Definition& function);

    Source source_;
    Outline outline_;
    bool has_operator_;
    std::string value_type_;
    std::map<Role, int> lines_;
};

}  // namespace upsweep::compiler
