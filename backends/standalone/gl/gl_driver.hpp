#pragma once

#include <memory>

#include "driver.hpp"
#include "gl_context.hpp"

namespace upsweep::standalone::detail {

/// A driver in the current context. `owned` is that context, or null if it is the caller's.
Result<std::unique_ptr<Driver>> make_gl_driver(std::unique_ptr<GlContext> owned, GlLoader loader,
                                               const Options& options);

}  // namespace upsweep::standalone::detail
