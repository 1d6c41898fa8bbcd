#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "upsweep/sort.hpp"
#include "verify/data.hpp"

namespace upsweep::verify {

enum class Start {
    identity,
    cpu,
    gpu,
    /// On the GPU, in the range that receives the total (for a reduction, the output).
    total,
};

/// Bytes past a multiple of 256.
struct Offsets {
    std::uint32_t input = 0;
    std::uint32_t output = 0;
    std::uint32_t scratch = 0;
    /// Of heads, flags and payloads.
    std::uint32_t side = 0;
    /// Of initial values, totals and counts.
    std::uint32_t small = 0;
};

/// One call of an operation. What the operation or its options have no use for is ignored.
struct Case {
    std::uint64_t count = 0;
    std::uint64_t seed = 1;
    Offsets offsets = {};
    /// The output is the input. For a compaction, the kept count is the GPU count.
    bool in_place = false;
    Start initial = Start::identity;
    bool total = false;
    /// What the GPU count holds, if not `count`. It may be more.
    std::optional<std::uint32_t> gpu_count = std::nullopt;
    /// The mean distance between heads, or between flagged elements. 0 for none.
    std::uint32_t flag_spacing = 2;
    std::vector<std::uint64_t> resets = {};
    std::vector<std::uint64_t> shape = {};
    std::int32_t axis = 0;
    std::optional<BitRange> bits = std::nullopt;
    /// Of a sort or a comparison. 0 for no limit.
    std::uint32_t distinct_keys = 0;

    // Each of these is made from the seed if it is empty. Given floats must combine exactly.
    Words input = {};
    Words initial_value = {};
    /// Heads, or a compaction's flags.
    Words flags = {};
    Words payload = {};
    Words operand = {};
    /// Repeated to fill the scratch.
    Words scratch = {};
};

/// All but the given data, for a failure's message.
std::string to_string(const Case& description);

}  // namespace upsweep::verify
