#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "interface/bindings.h"
#include "interface/carries.h"
#include "interface/faults.h"
#include "interface/format.h"
#include "interface/layout.h"
#include "interface/operator.h"
#include "interface/path.h"
#include "interface/published.h"
#include "interface/tile_scan.h"
#include "interface/workgroup.h"

/// What shaders/interface declares for all kernels.
namespace upsweep::internal {

inline constexpr std::uint32_t word_bytes = 4;
inline constexpr std::uint32_t quad_words = 4;
inline constexpr std::uint32_t cache_line_words = 32;
inline constexpr std::uint32_t byte_bits = 8;

inline constexpr std::uint32_t first_own_parameter = UPSWEEP_OWN;
inline constexpr std::uint32_t max_own_parameters = 10;

/// For an id that a struct of parameters does not declare.
template <std::uint32_t id>
constexpr std::nullptr_t member_of(const void* /*declarer*/, ParameterId<id> /*id*/) {
    return nullptr;
}

template <typename Declared, typename Visit, std::uint32_t... ids>
constexpr void for_each_parameter(Declared& declared, const Visit& visit,
                                  std::integer_sequence<std::uint32_t, ids...> /*ids*/) {
    const auto visit_declared = [&](std::uint32_t id, auto member) {
        if constexpr (!std::is_null_pointer_v<decltype(member)>) {
            visit(id, declared.*member);
        }
    };
    (visit_declared(ids, member_of(&declared, ParameterId<ids>{})), ...);
}

/// Calls `visit(id, field)` for each field of a struct of parameters.
template <typename Declared, typename Visit>
constexpr void for_each_parameter(Declared& declared, const Visit& visit) {
    constexpr std::uint32_t ids = first_own_parameter + max_own_parameters;
    for_each_parameter(declared, visit, std::make_integer_sequence<std::uint32_t, ids>());
}

/// A kernel's parameters: those of the layers in `shaders`, of which it reads only the ones that it
/// includes, and those that its operation declares for itself.
struct Parameters : WorkgroupParameters,
                    OperatorParameters,
                    FormatParameters,
                    LayoutParameters,
                    BindingParameters,
                    PathParameters,
                    TileScanParameters,
                    FaultParameters {
    /// By id.
    std::array<std::uint32_t, max_own_parameters> own_values = {};

    template <typename Own>
    constexpr void set_own(const Own& given) {
        for_each_parameter(given, [this](std::uint32_t id, auto field) {
            own_values[id - first_own_parameter] = static_cast<std::uint32_t>(field);
        });
    }

    template <typename Own>
    [[nodiscard]] constexpr Own own() const {
        Own found;
        for_each_parameter(found, [this](std::uint32_t id, auto& field) {
            field =
                static_cast<std::decay_t<decltype(field)>>(own_values[id - first_own_parameter]);
        });
        return found;
    }

    [[nodiscard]] constexpr std::uint32_t tile() const { return threads * vectors * vector_length; }
    [[nodiscard]] constexpr bool keeps_order() const { return reproducible || monotone; }
    [[nodiscard]] constexpr bool subgroups() const { return lanes > 1; }
};

template <typename T>
constexpr T divide_up(T dividend, T divisor) {
    return dividend / divisor + (dividend % divisor != 0 ? 1 : 0);
}

template <typename T>
constexpr T round_up(T value, T multiple) {
    return divide_up(value, multiple) * multiple;
}

constexpr std::uint32_t published_words(std::uint32_t value_words) {
    return value_words + divide_up(value_words, words_for_extra_word);
}

constexpr std::uint64_t bytes_of_words(std::uint64_t words) {
    return words * word_bytes;
}

}  // namespace upsweep::internal
