#pragma once

#include <cstdint>
#include <variant>

#include "upsweep/internal/errors.hpp"
#include "upsweep/upsweep.hpp"
#include "verify/format.hpp"

namespace upsweep::verify {

using AnyOptions = std::variant<ScanOptions, ReduceOptions, CompactOptions, SortOptions,
                                KeyRunsOptions, DispatchSizeOptions, TopKOptions, HistogramOptions>;
using AnyOperation =
    std::variant<Scan, Reduce, Compact, Sort, KeyRuns, DispatchSize, TopK, Histogram>;

template <typename Options>
using OperationOf = std::variant_alternative_t<AnyOptions(Options{}).index(), AnyOperation>;

/// Calls `create` of the operation that has these options.
inline Result<AnyOperation> create_operation(const Device& device, const AnyOptions& options) {
    return std::visit(
        [&device]<typename Options>(const Options& given) -> Result<AnyOperation> {
            auto created = OperationOf<Options>::create(device, given);
            UPSWEEP_TRY(created);
            return AnyOperation(*std::move(created));
        },
        options);
}

/// The least that the operation asks for.
template <typename Operation, typename Arguments>
std::uint64_t scratch_size_for(const Operation& operation, const Arguments& arguments) {
    if constexpr (requires { operation.scratch_size(arguments); }) {
        return operation.scratch_size(arguments);
    } else {
        return operation.scratch_size(arguments.count);
    }
}

/// Gives `otherwise` for options on which `read` does not compile.
template <typename T, typename Read>
T option_or(const AnyOptions& options, T otherwise, const Read& read) {
    return std::visit(
        [&](const auto& given) -> T {
            if constexpr (requires { read(given); }) {
                return read(given);
            } else {
                return otherwise;
            }
        },
        options);
}

inline Layout layout_of(const AnyOptions& options) {
    return option_or(options, Layout::flat,
                     [](const auto& given) -> decltype(given.layout) { return given.layout; });
}

inline Op op_of(const AnyOptions& options) {
    return option_or(options, Op::add,
                     [](const auto& given) -> decltype(given.op) { return given.op; });
}

/// For an operation that combines nothing, all of them have its `type`.
inline Elements elements_of(const AnyOptions& options) {
    const Type type = option_or(
        options, Type::u32, [](const auto& given) -> decltype(given.type) { return given.type; });
    const Storage storage = format_of(type).storage();
    return option_or(options, Elements{type, type, type, storage, storage, storage},
                     [](const auto& given) -> decltype((void)given.op, Elements{}) {
                         return elements_of(given);
                     });
}

/// The options' custom file, or an empty one.
inline CustomOperator custom_of(const AnyOptions& options) {
    const CustomOperator* custom = option_or<const CustomOperator*>(
        options, nullptr, [](const auto& given) -> decltype(given.custom) { return given.custom; });
    return custom != nullptr ? *custom : CustomOperator{};
}

inline bool has_gpu_count(const AnyOptions& options) {
    return option_or(options, false, [](const auto& given) -> decltype(given.gpu_count) {
        return given.gpu_count;
    });
}

/// Whether the device must have f64. Sorts only compare bits.
inline bool needs_f64(const AnyOptions& options) {
    return option_or(options, false, [](const auto& given) -> decltype(given.op == Op::add) {
        return given.type == Type::f64;
    });
}

inline bool has_algorithm(const AnyOptions& options) {
    return std::visit(
        [](const auto& given) {
            return requires {
                given.algorithm;
            };
        },
        options);
}

inline bool takes_one_workgroup(const AnyOptions& options) {
    return std::holds_alternative<ScanOptions>(options) ||
           std::holds_alternative<CompactOptions>(options) ||
           std::holds_alternative<KeyRunsOptions>(options);
}

/// Whether `create` takes the algorithm on a device that allows every path.
inline bool offers(const AnyOptions& options, Algorithm algorithm) {
    if (algorithm == Algorithm::automatic || algorithm == Algorithm::one_workgroup) {
        return algorithm == Algorithm::automatic || takes_one_workgroup(options);
    }
    if (const auto* scan = std::get_if<ScanOptions>(&options)) {
        return !scan->monotone || (!scan->strided && !scan->line_carries);
    }
    return algorithm == Algorithm::multi_pass || !std::holds_alternative<SortOptions>(options) ||
           layout_of(options) == Layout::flat;
}

/// Options that do not offer it get the automatic one.
inline AnyOptions with_algorithm(AnyOptions options, Algorithm algorithm) {
    const Algorithm taken = offers(options, algorithm) ? algorithm : Algorithm::automatic;
    std::visit(
        [taken](auto& given) {
            if constexpr (requires { given.algorithm; }) {
                given.algorithm = taken;
            }
        },
        options);
    return options;
}

}  // namespace upsweep::verify
