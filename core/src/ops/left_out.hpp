#pragma once

#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

/// `name` is the part's in core/parts.cmake.
inline Error left_out(const char* name) {
    return unsupported("create", "this build of upsweep lacks the kernels for these options; add `",
                       name, "` to UPSWEEP_ONLY, or to the bundle's --only");
}

}  // namespace upsweep::internal
