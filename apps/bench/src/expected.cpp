// Feeds a row's input to the CPU reference, and digests its results as they lie in the buffers.

#include <algorithm>
#include <cstring>
#include <semaphore>
#include <stdexcept>

#include "bench/harness.hpp"
#include "culling_rows.hpp"
#include "data.hpp"
#include "verify/convert.hpp"
#include "verify/reference.hpp"
#include "workgroup_rows.hpp"
#include "workload.hpp"

namespace upsweep::bench {
namespace {

using verify::LinePart;
using verify::Lines;
using verify::Words;
using verify::WordSpan;

/// Held while a whole input or output is in memory, so that only a few are at once.
class Turn {
public:
    Turn() { turns.acquire(); }
    Turn(const Turn&) = delete;
    Turn& operator=(const Turn&) = delete;
    ~Turn() { turns.release(); }

private:
    static inline std::counting_semaphore<> turns{6};
};

/// The chunks stay in the cache.
template <typename Visit>
void for_each_chunk(const LinePart& line, const Visit& visit) {
    constexpr std::size_t chunk_elements = 1 << 14;
    for (std::size_t done = 0; done < line.count; done += chunk_elements) {
        visit(LinePart{line[done], std::min(chunk_elements, line.count - done), line.stride});
    }
}

Words generate(std::uint32_t pattern, std::uint64_t first, std::uint64_t count) {
    Words words(count);
    auto index = static_cast<std::uint32_t>(first);
    for (std::uint32_t& word : words) {
        word = data::input_word(pattern, index++);
    }
    return words;
}

struct Digest {
    std::uint32_t sum = 0;
    std::uint32_t words = 0;

    void append(WordSpan output) {
        Digest local = *this;
        for (const std::uint32_t word : output) {
            local.sum += data::word_digest(local.words++, word);
        }
        *this = local;
    }
};

struct Expectation {
    const Row& row;
    const verify::Case& call = row.call;
    verify::Elements elements = verify::elements_of(row.options);
    std::uint32_t pattern = row.pattern();
    Digest digest = {};

    /// These elements, as the reference takes them.
    [[nodiscard]] Words input(const LinePart& part) const {
        const verify::Storage storage = elements.input;
        if (storage.unit_bytes == word_bytes && part.stride == 1 && call.input_strides.empty()) {
            return generate(pattern, part.first * storage.words, part.count * storage.words);
        }
        const std::uint32_t mask = UINT32_MAX >> (32 - 8 * storage.unit_bytes);
        Words words(part.count * storage.words);
        for (std::size_t i = 0; i < part.count; ++i) {
            const auto byte = verify::place_of(part[i], storage, call.shape, call.input_strides);
            for (std::uint32_t word = 0; word < storage.words; ++word) {
                const auto index = static_cast<std::uint32_t>(byte / word_bytes + word);
                words[i * storage.words + word] =
                    data::input_word(pattern, index) >> 8 * (byte % word_bytes) & mask;
            }
        }
        return words;
    }

    [[nodiscard]] Words accumulators(const LinePart& part) const {
        return verify::converted(input(part), elements.input_type, elements.accumulator_type);
    }

    /// The output's next elements, which start a word. Gaps keep the garbage that was there.
    void append_output(WordSpan results) {
        const verify::Storage storage = elements.output;
        if (storage.unit_bytes == word_bytes && call.output_strides.empty()) {
            digest.append(results);
            return;
        }
        const std::size_t count = results.size() / storage.words;
        Words words = generate(data::pattern_garbage, digest.words,
                               array_words(count, storage, call.shape, call.output_strides));
        const std::span bytes = std::as_writable_bytes(std::span(words));
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(&bytes[verify::place_of(i, storage, call.shape, call.output_strides)],
                        &results[i * storage.words], storage.bytes());
        }
        digest.append(words);
    }

    void append_accumulators(const verify::Operator& op, Words results) {
        using verify::Overflow;
        append_output(verify::converted(std::move(results), elements.accumulator_type,
                                        elements.output_type,
                                        op.selects ? Overflow::saturates : Overflow::wraps));
    }

    void operator()(ScanOptions options) {
        // Sums of the inputs are exact in any order, and that option's order takes no chunks.
        options.reproducible = false;
        const verify::Operator op =
            options.custom != nullptr && options.custom->has_operator
                ? verify::integer_affine_operator()
                : verify::builtin_operator(elements.accumulator_type, options.op);
        const bool flagged = options.layout == Layout::head_flags;
        Words carry = call.initial_value;
        const auto scan = [&](const LinePart& part) {
            const Words heads = generate(data::pattern_heads, part.first, flagged ? part.count : 0);
            verify::Scanned scanned =
                verify::reference_scan(op, options,
                                       {accumulators(part), carry, heads, call.resets, call.shape,
                                        call.axis, call.segments});
            append_accumulators(op, std::move(scanned.output));
            carry = std::move(scanned.total);
        };
        if (!options.reverse && (options.layout == Layout::flat || flagged)) {
            for_each_chunk({0, row.live_count()}, scan);
        } else {
            const Turn turn;
            scan({0, call.count});
        }
        digest.append(call.total ? carry : WordSpan());
    }

    void operator()(const ReduceOptions& options) {
        const Lines lines = row.lines();
        if (verify::gives_indices(options.op)) {
            const Turn turn;
            for (std::size_t i = 0; i < lines.size(); ++i) {
                digest.append(verify::reference_winners(options.type, options.op, input(lines[i]),
                                                        Lines(lines[i].count)));
            }
            return;
        }
        const verify::Operator op = verify::builtin_operator(elements.accumulator_type, options.op);
        Words results;
        for (std::size_t i = 0; i < lines.size(); ++i) {
            Words total = op.identity;
            for_each_chunk(lines[i], [&](const LinePart& chunk) {
                total = verify::reference_reduce(op, accumulators(chunk), total);
            });
            results.insert(results.end(), total.begin(), total.end());
        }
        append_accumulators(op, std::move(results));
    }

    void operator()(const CompactOptions& options) {
        for_each_chunk({0, call.count}, [&](const LinePart& chunk) {
            append_output(verify::reference_compact(
                options, input(chunk), {},
                verify::scalar_at(verify::format_of(options.type), call.operand, 0)));
        });
    }

    void operator()(const HistogramOptions& options) {
        const Turn turn;
        digest.append(verify::reference_histogram(options, input({0, call.count})));
    }

    void operator()(const KeyRunsOptions& options) {
        const Turn turn;
        const Words keys = input({0, call.count});
        const Words offsets = verify::reference_run_offsets(options.type, keys);
        append_output(verify::gathered(keys, WordSpan(offsets).first(offsets.size() - 1),
                                       elements.input.words));
        digest.append(offsets);
    }

    template <typename Options>
    void append_ordered(const Options& options, std::uint64_t k) {
        const Turn turn;
        const Words keys = input({0, call.count});
        const verify::Permutation order =
            verify::reference_order({options.type, options.descending}, keys, row.lines(), k);
        append_output(verify::gathered(keys, order.in_array, elements.input.words));
        const Words payload =
            generate(data::pattern_indices, 0, call.count * options.payload_words);
        digest.append(verify::gathered(payload, order.in_array, options.payload_words));
        digest.append(options.indices ? order.in_line : WordSpan());
    }

    void operator()(const TopKOptions& options) { append_ordered(options, call.k); }

    void operator()(const SortOptions& options) {
        if (!is_checked_by_order(options)) {
            append_ordered(options, call.count);
            return;
        }
        for (std::uint32_t i = 0; i < call.count; ++i) {
            const std::uint32_t key = data::input_word(data::pattern_random, i);
            digest.sum += data::sorted_digest(key, key, options.payload_words == 0 ? 0 : i);
        }
    }

    [[noreturn]] void operator()(const DispatchSizeOptions& /*options*/) const {
        throw std::invalid_argument(row.family + " has no input to time");
    }
};

}  // namespace

std::uint32_t expected_digest(const Row& row) {
    if (workgroup::has_row(row.family)) {
        return workgroup::expected_digest(row);
    }
    if (culling::has_row(row.family)) {
        return culling::expected_digest(row);
    }
    Expectation expectation = {row};
    std::visit(expectation, row.options);
    return expectation.digest.sum;
}

}  // namespace upsweep::bench
