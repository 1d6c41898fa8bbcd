#include "verify/reference.hpp"

#include <algorithm>
#include <bit>

namespace upsweep::verify {
namespace {

/// An accumulator for each line.
Words starts_of(const Operator& op, WordSpan initial, std::size_t lines) {
    Words starts(lines * op.words);
    for (std::size_t at = 0; at < starts.size(); at += op.words) {
        const bool is_copied = !initial.empty() && !op.selects;
        std::copy_n(is_copied ? &initial[at % initial.size()] : op.identity.data(), op.words,
                    &starts[at]);
        // Like any other NaN, an initial one comes out as the quiet one.
        if (!initial.empty() && op.selects) {
            op.accumulate({.input = &initial[at % initial.size()], .count = 1}, &starts[at]);
        }
    }
    return starts;
}

/// Scans lines of one input into one output. The totals are the accumulators.
struct LineScanner {
    const Operator& op;
    const ScanOptions& options;
    WordSpan input;
    Scanned result;

    void scan(const LinePart& part, std::size_t line = 0) {
        if (part.count == 0) {
            return;
        }
        const std::size_t start = part[options.reverse ? part.count - 1 : 0];
        const auto stride = static_cast<std::ptrdiff_t>(part.stride);
        op.accumulate({.input = &input[start * op.input_words],
                       .output = &result.output[start * op.words],
                       .count = part.count,
                       .stride = options.reverse ? -stride : stride,
                       .exclusive = options.kind == Kind::exclusive},
                      &result.total[line * op.words]);
    }
};

void scan_segments(LineScanner& scanner, const ScanInput& input, std::size_t count) {
    std::size_t first = 0;
    const auto restart_at = [&](std::size_t index) {
        scanner.scan({first, index - first});
        std::ranges::copy(scanner.op.identity, scanner.result.total.begin());
        first = index;
    };
    if (scanner.options.layout == Layout::reset_list) {
        std::for_each(input.resets.begin(), input.resets.end(), restart_at);
    } else if (scanner.options.layout == Layout::head_flags) {
        for (std::size_t i = 0; i < count; ++i) {
            if (input.heads[i] != 0) {
                restart_at(i);
            }
        }
    }
    scanner.scan({first, count - first});
}

Scanned reproducible_scan(const ScanOptions& options, const ScanInput& input) {
    const float initial = input.initial.empty() ? 0 : std::bit_cast<float>(input.initial[0]);
    if (!options.reverse) {
        return reproducible_sum(input.input, initial, options.kind);
    }
    Scanned result =
        reproducible_sum(Words(input.input.rbegin(), input.input.rend()), initial, options.kind);
    std::reverse(result.output.begin(), result.output.end());
    return result;
}

std::uint32_t winner_of(const Format& format, Op op, WordSpan input, const LinePart& line) {
    std::uint32_t winner = no_index;
    std::uint64_t best = 0;
    for (std::uint32_t i = 0; i < line.count; ++i) {
        const std::uint64_t scalar = scalar_at(format, input, line[i]);
        if (format.is_nan(scalar)) {
            return i;
        }
        const std::uint64_t rank = format.rank_of(scalar);
        if (i == 0 || (op == Op::argmax ? rank > best : rank < best)) {
            winner = i;
            best = rank;
        }
    }
    return winner;
}

bool passes(const Format& format, Keep keep, std::uint64_t element, std::uint64_t operand) {
    if (format.is_nan(element) || format.is_nan(operand)) {
        return keep == Keep::not_equal;
    }
    const std::uint64_t left = format.rank_of(element);
    const std::uint64_t right = format.rank_of(operand);
    switch (keep) {
        case Keep::equal:
            return left == right;
        case Keep::not_equal:
            return left != right;
        case Keep::less:
            return left < right;
        case Keep::greater:
            return left > right;
        case Keep::less_equal:
            return left <= right;
        default:
            return left >= right;
    }
}

}  // namespace

Scanned reference_scan(const Operator& op, const ScanOptions& options, const ScanInput& input) {
    if (options.reproducible) {
        return reproducible_scan(options, input);
    }
    const std::size_t count = input.input.size() / op.input_words;
    const bool is_tensor = options.layout == Layout::tensor_axis;
    const bool by_offsets = options.layout == Layout::segments;
    const Lines lines = is_tensor    ? Lines(input.shape, input.axis)
                        : by_offsets ? Lines(input.segments)
                                     : Lines(count);
    LineScanner scanner = {op,
                           options,
                           input.input,
                           {Words(count * op.words), starts_of(op, input.initial, lines.size())}};
    if (is_tensor || by_offsets) {
        for (std::size_t line = 0; line < lines.size(); ++line) {
            scanner.scan(lines[line], line);
        }
    } else {
        scan_segments(scanner, input, count);
    }
    if (by_offsets) {
        Words& output = scanner.result.output;
        output.resize(std::size_t{input.segments.back()} * op.words);
        output.erase(output.begin(),
                     output.begin() + std::ptrdiff_t{input.segments.front()} * op.words);
        scanner.result.total.clear();
    }
    return std::move(scanner.result);
}

Words reference_reduce(const Operator& op, WordSpan input, WordSpan initial, const Lines& lines) {
    Words totals = starts_of(op, initial, lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
        if (const LinePart part = lines[line]; part.count != 0) {
            op.accumulate({.input = &input[part.first * op.input_words],
                           .count = part.count,
                           .stride = static_cast<std::ptrdiff_t>(part.stride)},
                          &totals[line * op.words]);
        }
    }
    return totals;
}

Words reference_reduce(const Operator& op, WordSpan input, WordSpan initial) {
    return reference_reduce(op, input, initial, Lines(input.size() / op.input_words));
}

Words reference_winners(Type type, Op op, WordSpan input, const Lines& lines) {
    Words winners(lines.size());
    for (std::size_t line = 0; line < lines.size(); ++line) {
        winners[line] = winner_of(format_of(type), op, input, lines[line]);
    }
    return winners;
}

Words reference_kept_indices(const CompactOptions& options, WordSpan input, WordSpan flags,
                             std::uint64_t operand) {
    const Format& format = format_of(options.type);
    const bool by_flags = options.keep == Keep::flagged;
    Words indices;
    const std::size_t count = by_flags ? flags.size() : input.size() / format.scalar_words();
    for (std::uint32_t i = 0; i < count; ++i) {
        if (by_flags ? flags[i] != 0
                     : passes(format, options.keep, scalar_at(format, input, i), operand)) {
            indices.push_back(i);
        }
    }
    return indices;
}

Words reference_compact(const CompactOptions& options, WordSpan input, WordSpan flags,
                        std::uint64_t operand) {
    return gathered(input, reference_kept_indices(options, input, flags, operand),
                    std::size_t{options.element_words} * words_of(options.type));
}

Words reference_histogram(const HistogramOptions& options, WordSpan keys) {
    const Format& format = format_of(options.type);
    Words counts(options.bins);
    for (std::size_t i = 0; i < keys.size() / format.scalar_words(); ++i) {
        const std::uint64_t key = scalar_at(format, keys, i);
        const std::uint64_t bin =
            options.type == Type::flag ? std::min<std::uint64_t>(key, 1) : key;
        const bool is_negative = format.number == Number::signed_integer && key >= format.sign();
        if (!is_negative && bin < counts.size()) {
            ++counts[bin];
        }
    }
    return counts;
}

Permutation reference_order(const KeyOrder& order, WordSpan keys, const Lines& lines,
                            std::uint64_t k) {
    const Format& format = format_of(order.type);
    const std::uint64_t mask = mask_of(order.bits);
    Permutation permutation;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> ranked;
    for (std::size_t line = 0; line < lines.size(); ++line) {
        const LinePart part = lines[line];
        ranked.resize(part.count);
        for (std::uint32_t i = 0; i < part.count; ++i) {
            const std::uint64_t rank = format.rank_of(scalar_at(format, keys, part[i]));
            ranked[i] = {(order.descending ? ~rank : rank) & mask, i};
        }
        const auto taken = static_cast<std::ptrdiff_t>(std::min<std::uint64_t>(k, part.count));
        std::nth_element(ranked.begin(), ranked.begin() + taken, ranked.end());
        std::sort(ranked.begin(), ranked.begin() + taken);
        for (std::ptrdiff_t i = 0; i < taken; ++i) {
            permutation.in_line.push_back(ranked[i].second);
            permutation.in_array.push_back(static_cast<std::uint32_t>(part[ranked[i].second]));
        }
    }
    return permutation;
}

Sorted reference_sort(const SortOptions& options, WordSpan keys, WordSpan payload,
                      std::optional<BitRange> bits) {
    const std::size_t words = words_of(options.type);
    const Words sources =
        reference_order({options.type, options.descending, bits}, keys, Lines(keys.size() / words))
            .in_array;
    return {gathered(keys, sources, words), gathered(payload, sources, options.payload_words)};
}

Words reference_run_offsets(Type type, WordSpan keys, std::optional<BitRange> bits) {
    const Format& format = format_of(type);
    const auto count = static_cast<std::uint32_t>(keys.size() / format.scalar_words());
    const auto key = [&](std::size_t i) {
        return format.rank_of(scalar_at(format, keys, i)) & mask_of(bits);
    };
    Words offsets;
    for (std::uint32_t i = 0; i <= count; ++i) {
        if (i == 0 || i == count || key(i) != key(i - 1)) {
            offsets.push_back(i);
        }
    }
    return offsets;
}

}  // namespace upsweep::verify
