#pragma once

#include <memory>
#include <vector>

#include "bench/harness.hpp"

namespace upsweep::bench {

using SharedOperation = std::shared_ptr<const Result<verify::AnyOperation>>;

/// One for each row, honouring `Row::subgroups`. Rows with the same options share one.
std::vector<SharedOperation> create_operations(const Device& device, const std::vector<Row>& rows);

}  // namespace upsweep::bench
