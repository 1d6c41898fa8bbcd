#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_map>

#include "upsweep/span.hpp"

namespace upsweep::gl::detail {

/// Where the bracket at `opening` closes.
std::size_t closing_bracket(std::string_view text, std::size_t opening);

/// The `uint` and `bool` constants of a kernel's text, which must outlive it.
class KnownValues {
public:
    explicit KnownValues(Span<std::uint32_t> specialization) : specialization_(specialization) {}

    /// Ignores all but a constant whose value follows from the known ones.
    void declare(std::string_view declaration);
    /// Of an expression as SPIRV-Cross writes it: without spaces, and with its operands in
    /// brackets.
    [[nodiscard]] std::optional<std::uint32_t> of(std::string_view expression) const;

private:
    [[nodiscard]] std::optional<std::uint32_t> of_operand(std::string_view operand) const;

    Span<std::uint32_t> specialization_;
    std::unordered_map<std::string_view, std::uint32_t> by_name_;
};

}  // namespace upsweep::gl::detail
