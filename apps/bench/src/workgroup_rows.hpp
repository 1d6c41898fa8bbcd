#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "bench/rows.hpp"
#include "workload.hpp"

/// The rows that time upsweep/workgroup.glsl in a kernel of the benchmark's own. Their size counts
/// the values that all rounds scan, and they leave the row's operation unused.
namespace upsweep::bench::workgroup {

/// Takes a row's name or its family.
bool has_row(std::string_view name);

std::vector<std::string> table_names();
Result<Row> find_row(std::string_view name);
std::uint32_t expected_digest(const Row& row);
/// Empty unless the peer has the row's workgroup size.
std::string job_of(const Row& row);

/// Compiles the row's kernel. Refuses what the device is too small for as `too_large`.
Result<Workload> lay_out(const Row& row, const Device& device, Workspace& workspace);

}  // namespace upsweep::bench::workgroup
