#pragma once

#include <variant>

#include "upsweep/upsweep.hpp"

namespace upsweep::verify {

using AnyOptions = std::variant<ScanOptions, ReduceOptions, CompactOptions, SortOptions>;
using AnyOperation = std::variant<Scan, Reduce, Compact, Sort>;

/// A reduction has no algorithm, and stays as it is.
inline AnyOptions with_algorithm(AnyOptions options, Algorithm algorithm) {
    std::visit(
        [algorithm](auto& given) {
            if constexpr (requires { given.algorithm; }) {
                given.algorithm = algorithm;
            }
        },
        options);
    return options;
}

inline bool takes_one_workgroup(const AnyOptions& options) {
    return std::holds_alternative<ScanOptions>(options) ||
           std::holds_alternative<CompactOptions>(options);
}

}  // namespace upsweep::verify
