#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "upsweep/sort.hpp"
#include "verify/placement.hpp"

namespace upsweep::verify {

enum class Start {
    identity,
    cpu,
    gpu,
    /// On the GPU, in the range that receives the total (for a reduction, the output).
    total,
};

/// Bytes past a multiple of 256. Each range rounds its own down to what it may have.
struct Offsets {
    std::uint32_t input = 0;
    std::uint32_t output = 0;
    std::uint32_t scratch = 0;
    /// Of heads, flags, payloads and the offsets of segments.
    std::uint32_t side = 0;
    /// Of initial values, totals, counts and indices.
    std::uint32_t small = 0;
};

/// One call of an operation. What the operation or its options have no use for is ignored.
struct Case {
    std::uint64_t count = 0;
    std::uint64_t seed = 1;
    Offsets offsets = {};
    /// The output is the input. For a compaction or runs, their count is the GPU count.
    bool in_place = false;
    Start initial = Start::identity;
    bool total = false;
    /// What the GPU count holds, if not the number of elements or segments. It may be more.
    std::optional<std::uint32_t> gpu_count = std::nullopt;
    /// The mean distance between heads, flagged elements or the starts of runs. 0 for none.
    std::uint32_t flag_spacing = 2;
    std::vector<std::uint64_t> resets = {};
    std::vector<std::uint64_t> shape = {};
    std::int32_t axis = 0;
    std::optional<BitRange> bits = std::nullopt;
    /// Of a sort, a comparison, argmin or argmax. 0 for no limit.
    std::uint32_t distinct_keys = 0;
    /// In place, give both the same.
    ByteStrides input_strides = {};
    ByteStrides output_strides = {};
    /// Their offsets. Without them, all elements are one segment.
    Words segments = {};
    std::uint64_t k = 0;
    std::optional<std::uint64_t> capacity = std::nullopt;
    /// These leave out ranges that are optional.
    bool without_input = false;
    bool without_output = false;
    bool without_run_offsets = false;

    // Each of these is made from the seed if it is empty. Given floats must combine exactly.
    // They are dense, whatever the strides.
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
