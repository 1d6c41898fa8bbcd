#pragma once

#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

/// `name` is the part's in core/parts.cmake.
inline Error left_out(const char* name) {
    return unsupported("create", "this build of upsweep leaves that out; add `", name,
                       "` to UPSWEEP_ONLY, or to the bundle's --only");
}

inline Result<void> require_part(bool is_built, const char* name) {
    return is_built ? Result<void>() : left_out(name);
}

}  // namespace upsweep::internal
