#pragma once

#include "ops/boxes.hpp"
#include "ops/reduce/reduction.hpp"

namespace upsweep::internal {

/// The boxes that the module reduce_lines takes, but for the lines whose carries the scratch holds.
BoxRules line_rules(const Capabilities& limits, const ReduceJob& job);

/// A call's elements, with the dimensions that suit the kernel innermost. A flat reduction has one
/// of them as its lines. Where the rules keep the order, that is the one in which they are
/// combined.
View line_view(const ReduceJob& job, const ReduceArguments& arguments, const BoxRules& rules);

}  // namespace upsweep::internal
