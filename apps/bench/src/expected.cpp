#include <algorithm>
#include <numeric>
#include <semaphore>

#include "bench/harness.hpp"
#include "data.hpp"
#include "formats.hpp"
#include "tools.hpp"
#include "verify/reference.hpp"
#include "workgroup_rows.hpp"
#include "workload.hpp"

namespace upsweep::bench {
namespace {

using verify::Words;
using verify::WordSpan;

/// Inputs are made in chunks that stay in the cache.
constexpr std::uint64_t chunk_elements = std::uint64_t{1} << 14;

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

std::uint32_t digest_of(std::initializer_list<WordSpan> outputs) {
    Digest digest;
    for (const WordSpan output : outputs) {
        digest.append(output);
    }
    return digest.sum;
}

/// In the order of a reduction's outputs.
template <typename Visit>
void for_each_line(const Row& row, const Visit& visit) {
    if (row.shape.empty()) {
        const Words offsets = row.cuts.offsets(row.count());
        for (std::size_t i = 1; i < offsets.size(); ++i) {
            visit(Line{offsets[i - 1], offsets[i] - offsets[i - 1]});
        }
        return;
    }
    const std::uint64_t length = row.shape[row.axis];
    const std::uint64_t inner = std::reduce(row.shape.begin() + row.axis + 1, row.shape.end(),
                                            std::uint64_t{1}, std::multiplies());
    for (std::uint64_t line = 0, lines = row.lines(); line < lines; ++line) {
        visit(Line{line / inner * inner * length + line % inner, length, inner});
    }
}

template <typename Visit>
void for_each_chunk(const Line& line, const Visit& visit) {
    for (std::uint64_t done = 0; done < line.count; done += chunk_elements) {
        visit(Line{line.first + done * line.step, std::min(chunk_elements, line.count - done),
                   line.step});
    }
}

/// The table's one custom operator is the example integer_affine.glsl.
verify::Operator operator_of(const Row& row, const CustomOperator* custom) {
    if (custom == nullptr) {
        return verify::builtin_operator(accumulator_of(row), row.op());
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
    Input input{row};
    Line whole = {0, row.live_count()};

    /// The options of the same scan on accumulators. Sums of the inputs are exact in any order.
    static ScanOptions plain(const ScanOptions& options) {
        return {.kind = options.kind, .layout = options.layout, .reverse = options.reverse};
    }

    [[nodiscard]] std::uint32_t scan_whole(const ScanOptions& options) const {
        const Turn turn;
        const std::vector<std::uint64_t> resets = row.resets();
        const Words carry = resets.empty() ? Words() : verify::to_words(std::vector{first_carry});
        verify::Scanned scanned =
            verify::reference_scan(operator_of(row, options.custom), plain(options),
                                   {.input = input.accumulators(whole),
                                    .initial = carry,
                                    .resets = resets,
                                    .shape = row.shape,
                                    .axis = row.axis});
        return digest_of({stored(row, std::move(scanned.output), 0, row.pitch),
                          carry.empty() ? WordSpan() : scanned.total});
    }

    std::uint32_t operator()(const ScanOptions& options) const {
        const bool flagged = options.layout == Layout::head_flags;
        if (options.reverse || (options.layout != Layout::flat && !flagged)) {
            return scan_whole(options);
        }
        const verify::Operator op = operator_of(row, options.custom);
        Digest digest;
        Words carry;
        for_each_chunk(whole, [&](const Line& chunk) {
            const Words heads =
                generate(data::pattern_heads, chunk.first, flagged ? chunk.count : 0);
            verify::Scanned scanned = verify::reference_scan(
                op, plain(options), {input.accumulators(chunk), carry, heads});
            digest.append(stored(row, std::move(scanned.output), chunk.first, 0));
            carry = std::move(scanned.total);
        });
        return digest.sum;
    }

    [[nodiscard]] std::uint32_t argmax(const Line& line) const {
        std::uint32_t best = no_index;
        std::uint64_t best_rank = 0;
        for (std::uint32_t i = 0; i < line.count; ++i) {
            const std::uint64_t rank = input.rank(line.first + i * line.step);
            if (i == 0 || rank > best_rank) {
                best = i;
                best_rank = rank;
            }
        }
        return best;
    }

    std::uint32_t operator()(const ReduceOptions& options) const {
        Words results;
        if (options.op == Op::argmax) {
            for_each_line(row, [&](const Line& line) { results.push_back(argmax(line)); });
            return digest_of({results});
        }
        const verify::Operator op = operator_of(row, options.custom);
        for_each_line(row, [&](const Line& line) {
            Words total = op.identity;
            for_each_chunk(line, [&](const Line& chunk) {
                total = verify::reference_reduce(op, input.accumulators(chunk), total);
            });
            results.insert(results.end(), total.begin(), total.end());
        });
        return digest_of({stored(row, std::move(results), 0, 0)});
    }

    std::uint32_t operator()(const CompactOptions& /*options*/) const {
        Digest digest;
        for_each_chunk(whole, [&](const Line& chunk) {
            Words kept = input.accumulators(chunk);
            std::erase_if(kept, [](std::uint32_t word) { return word >= data::median_word; });
            digest.append(kept);
        });
        return digest.sum;
    }

    std::uint32_t operator()(const KeyRunsOptions& /*options*/) const {
        Words keys;
        Words offsets;
        for (std::uint32_t i = 0; i < whole.count; ++i) {
            const auto key = static_cast<std::uint32_t>(input.bits(i));
            if (keys.empty() || keys.back() != key) {
                keys.push_back(key);
                offsets.push_back(i);
            }
        }
        offsets.push_back(static_cast<std::uint32_t>(whole.count));
        return digest_of({keys, offsets});
    }

    /// The indices of the line's first `most` keys in a stable sort.
    [[nodiscard]] Words order_of(const Line& line, bool descending, std::uint64_t most) const {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked(line.count);
        for (std::uint32_t i = 0; i < line.count; ++i) {
            const std::uint64_t rank = input.rank(line.first + i);
            ranked[i] = {descending ? ~rank : rank, i};
        }
        Words order(std::min(most, line.count));
        const auto end = ranked.begin() + std::ssize(order);
        std::ranges::nth_element(ranked, end);
        std::sort(ranked.begin(), end);
        std::transform(ranked.begin(), end, order.begin(), [](auto key) { return key.second; });
        return order;
    }

    template <typename Options>
    [[nodiscard]] std::uint32_t sorted(const Options& options, std::uint64_t most) const {
        const Turn turn;
        const std::uint64_t bytes = row.input_bytes();
        const std::uint64_t count = std::min(whole.count, row.lines() * most);
        Words keys = generate(data::pattern_garbage, 0, words_around(count * bytes));
        Words payload;
        Words indices;
        for_each_line(row, [&](const Line& line) {
            for (const std::uint32_t index : order_of(line, options.descending, most)) {
                const auto element = static_cast<std::uint32_t>(line.first + index);
                store_bits(keys, indices.size(), bytes, input.bits(element));
                for (std::uint32_t word = 0; word < options.payload_words; ++word) {
                    payload.push_back(element * options.payload_words + word);
                }
                indices.push_back(index);
            }
        });
        return digest_of({keys, payload, options.indices ? indices : WordSpan()});
    }

    std::uint32_t operator()(const TopKOptions& options) const { return sorted(options, row.k); }

    std::uint32_t operator()(const SortOptions& options) const {
        if (!is_checked_by_order(options)) {
            return sorted(options, whole.count);
        }
        std::uint32_t sum = 0;
        for (std::uint32_t i = 0; i < whole.count; ++i) {
            const std::uint32_t key = data::input_word(data::pattern_random, i);
            sum += data::sorted_digest(key, key, options.payload_words == 0 ? 0 : i);
        }
        return sum;
    }
};

}  // namespace

std::uint32_t expected_digest(const Row& row) {
    if (workgroup::has_row(row.family)) {
        return workgroup::expected_digest(row);
    }
    return std::visit(Reference{row}, row.options);
}

}  // namespace upsweep::bench
