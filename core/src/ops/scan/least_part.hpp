#pragma once

#include <string_view>

#include "kernel/element.hpp"
#include "upsweep/internal/parts.hpp"
#include "upsweep/scan.hpp"

namespace upsweep::internal {

inline bool takes_views(const ScanOptions& options) {
    return options.layout == Layout::tensor_axis || options.strided;
}

/// Of core/parts.cmake.
struct Part {
    const char* name;
    bool is_built;
};

/// The smallest part that has this scan on every device.
inline Part least_part_for(const ScanOptions& options, const Element& element) {
    const std::string_view width = element.name;
    const bool has_own_kernels = options.custom != nullptr;
    if (takes_views(options) || (width != "w1" && width != "w2" && !has_own_kernels)) {
        return {"scan", UPSWEEP_HAS_SCAN};
    }
    if (width == "w1" || has_own_kernels) {
        return {"scan_32", UPSWEEP_HAS_SCAN_32};
    }
    if (options.algorithm == Algorithm::one_workgroup && options.layout == Layout::reset_list) {
        return {"counters", UPSWEEP_HAS_COUNTERS};
    }
    return {"scan_64", UPSWEEP_HAS_SCAN_64};
}

}  // namespace upsweep::internal
