#pragma once

#include <cstdint>
#include <string_view>

#include "bench/rows.hpp"
#include "workload.hpp"

/// The rows that cull spheres, of four words each, into a list of indices: "cull-keep" in one call,
/// and "cull-flags" by a kernel that writes flags and a compaction by them.
namespace upsweep::bench::culling {

/// Takes a row's name or its family.
bool has_row(std::string_view name);

Result<Row> find_row(std::string_view name);
std::uint32_t expected_digest(const Row& row);

/// Refuses more spheres than fit a binding as `too_large`.
Result<Workload> lay_out(const Row& row, const Compact& compact, const Device& device,
                         Workspace& workspace);

}  // namespace upsweep::bench::culling
