#include <algorithm>
#include <semaphore>

#include "bench/harness.hpp"
#include "data.hpp"
#include "verify/reference.hpp"

namespace upsweep::bench {
namespace {

using verify::Words;
using verify::WordSpan;

/// Inputs are made in chunks that stay in the cache, and whose size every element's divides.
constexpr std::uint64_t chunk_words = std::uint64_t{3} << 14;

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

/// The table's one custom operator is the example integer_affine.glsl.
verify::Operator operator_of(const ScanOptions& options) {
    if (options.custom == nullptr) {
        return verify::builtin_operator(options.type, options.op);
    }
    struct Map {
        std::uint32_t scale, shift;
    };
    return verify::make_operator(Map{1, 0}, [](Map earlier, Map later) {
        return Map{earlier.scale * later.scale, earlier.shift * later.scale + later.shift};
    });
}

struct Reference {
    const Row& row;

    [[nodiscard]] std::uint64_t words() const { return row.live_count() * row.element_words(); }

    template <typename Visit>
    void for_each_chunk(const Visit& visit) const {
        for (std::uint64_t first = 0; first < words(); first += chunk_words) {
            visit(first, generate(row.pattern(), first, std::min(chunk_words, words() - first)));
        }
    }

    /// Holds all input and output in memory, so only a few run at once.
    [[nodiscard]] std::uint32_t scan_whole(const ScanOptions& options) const {
        static std::counting_semaphore<> turns(4);
        turns.acquire();
        const std::vector<std::uint64_t> resets = row.resets();
        const Words carry = resets.empty() ? Words() : verify::to_words(std::vector{first_carry});
        const verify::Scanned scanned =
            verify::reference_scan(operator_of(options), options,
                                   {.input = generate(row.pattern(), 0, words()),
                                    .initial = carry,
                                    .resets = resets,
                                    .shape = row.shape,
                                    .axis = row.axis});
        Digest digest;
        digest.append(scanned.output);
        if (!carry.empty()) {
            digest.append(scanned.total);
        }
        turns.release();
        return digest.sum;
    }

    std::uint32_t operator()(ScanOptions options) const {
        // The inputs' sums are exact, so the order of additions makes no difference.
        options.reproducible = false;
        const bool flagged = options.layout == Layout::head_flags;
        if (options.reverse || (options.layout != Layout::flat && !flagged)) {
            return scan_whole(options);
        }
        const verify::Operator op = operator_of(options);
        Digest digest;
        Words carry;
        for_each_chunk([&](std::uint64_t first, const Words& input) {
            const Words heads = generate(data::pattern_heads, first, flagged ? input.size() : 0);
            verify::Scanned scanned = verify::reference_scan(op, options, {input, carry, heads});
            digest.append(scanned.output);
            carry = std::move(scanned.total);
        });
        return digest.sum;
    }

    std::uint32_t operator()(const ReduceOptions& options) const {
        const verify::Operator op = verify::builtin_operator(options.type, options.op);
        Words total;
        for_each_chunk([&](std::uint64_t /*first*/, const Words& input) {
            total = verify::reference_reduce(op, input, total);
        });
        Digest digest;
        digest.append(total);
        return digest.sum;
    }

    std::uint32_t operator()(const CompactOptions& options) const {
        Digest digest;
        for_each_chunk([&](std::uint64_t /*first*/, const Words& input) {
            digest.append(verify::reference_compact(options, input, {}, data::median_word));
        });
        return digest.sum;
    }

    std::uint32_t operator()(const SortOptions& options) const {
        std::uint32_t sum = 0;
        for (std::uint32_t i = 0; i < row.count(); ++i) {
            const std::uint32_t key = data::input_word(row.pattern(), i);
            sum += data::sorted_digest(key, key, options.payload_words == 0 ? 0 : i);
        }
        return sum;
    }
};

}  // namespace

std::uint32_t expected_digest(const Row& row) {
    return std::visit(Reference{row}, row.options);
}

}  // namespace upsweep::bench
