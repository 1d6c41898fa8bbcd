#pragma once

#include <optional>

#include "interface/sort_common.h"
#include "kernel/bindings.hpp"
#include "kernel/element.hpp"
#include "upsweep/sort.hpp"

/// What sorts and top k have in common.
namespace upsweep::internal {

/// What is fixed when the operation is created.
struct SortJob {
    /// Refuses other types than those of keys, and too wide a payload.
    static Result<Element> describe_key(const DeviceProfile& profile, Type type,
                                        std::uint32_t payload_words);

    Element key;
    std::uint32_t payload_words = 0;
    bool descending = false;
    bool indices = false;
    Lines lines = Lines::one;
    /// Only the first keys of each line are wanted.
    bool truncates = false;
    bool gpu_count = false;
    Algorithm algorithm = Algorithm::automatic;

    [[nodiscard]] std::uint32_t key_bytes() const { return key.input.bytes; }
    [[nodiscard]] bool is_narrow() const { return key.input.is_narrow(); }
    [[nodiscard]] std::uint64_t payload_bytes() const { return bytes_of_words(payload_words); }
    /// For a kernel that orders keys of whole words.
    [[nodiscard]] Parameters order_parameters() const;
    /// For a kernel that reads and writes the caller's keys.
    [[nodiscard]] Parameters parameters() const;
    /// The bits that order keys, where a narrow key lies at the top of a word.
    [[nodiscard]] BitRange order(const std::optional<BitRange>& bits) const;
};

/// The longest lines that are sorted in shared memory.
struct ShortLengths {
    std::uint32_t merged = 0;
    /// By the first radix kernel, if there is one.
    std::uint32_t lower_medium = 0;
    std::uint32_t any = 0;
};

/// Keys as a kernel reads or writes them, in units of this many bits.
constexpr BindingUse key_use(Binding binding, std::uint32_t bits) {
    return {binding, binding == output_binding ? Use::write : Use::read, Views::words,
            bits / byte_bits};
}

/// The bits of one of a key's words that lie in the range.
std::uint32_t mask_of(const BitRange& bits, std::uint32_t word);

struct SortCall {
    /// Takes what the arguments of both operations have, for a single line.
    template <typename Arguments>
    explicit SortCall(const Arguments& arguments)
        : input(arguments.input),
          output(arguments.output),
          payload_input(arguments.payload_input),
          payload_output(arguments.payload_output),
          indices(arguments.indices),
          scratch(arguments.scratch),
          bits(arguments.bits),
          count(static_cast<std::uint32_t>(arguments.count)),
          length(count),
          kept(count) {}

    /// Makes it a call on rows along the last axis, all of which are kept.
    void split_into_rows(Span<std::uint64_t> shape);
    [[nodiscard]] std::uint32_t rows() const { return length == 0 ? 0 : count / length; }
    /// Refuses wrong bits and ranges.
    Result<void> check(const SortJob& job, std::uint64_t scratch_bytes) const;
    /// Leaves of each range but the scratch what the call uses.
    void cut_ranges(const SortJob& job);

    Range input;
    Range output;
    Range payload_input;
    Range payload_output;
    Range indices;
    Range scratch;
    Range gpu_count;
    Range offsets;
    std::optional<BitRange> bits;
    std::uint32_t count;
    /// Of a row of the input and of the output. Without rows, both are the count.
    std::uint32_t length;
    std::uint32_t kept;
    std::uint32_t segments = 0;
};

}  // namespace upsweep::internal
