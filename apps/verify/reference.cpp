#include "verify/reference.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace upsweep::verify {
namespace {

Words start_of(const Operator& op, WordSpan initial) {
    return initial.empty() ? op.identity : Words(initial.begin(), initial.end());
}

/// Scans lines of one input into one output. `total` is the accumulator.
struct LineScanner {
    const Operator& op;
    const ScanOptions& options;
    WordSpan input;
    Scanned result;

    void scan(std::size_t first, std::size_t count, std::size_t stride) {
        if (count == 0) {
            return;
        }
        const std::size_t start = options.reverse ? first + (count - 1) * stride : first;
        op.accumulate({.input = &input[start * op.input_words],
                       .output = &result.output[start * op.words],
                       .count = count,
                       .stride = static_cast<std::ptrdiff_t>(stride) * (options.reverse ? -1 : 1),
                       .exclusive = options.kind == Kind::exclusive},
                      result.total.data());
    }

    void restart() { std::copy(op.identity.begin(), op.identity.end(), result.total.begin()); }
};

void scan_tensor(LineScanner& scanner, const ScanInput& input, std::size_t count) {
    const auto axis = (input.axis < 0 ? input.shape.end() : input.shape.begin()) + input.axis;
    const std::size_t inner =
        std::accumulate(axis + 1, input.shape.end(), std::uint64_t{1}, std::multiplies{});
    for (std::size_t slab = 0; slab < count; slab += *axis * inner) {
        for (std::size_t column = 0; column < inner; ++column) {
            scanner.restart();
            scanner.scan(slab + column, *axis, inner);
        }
    }
}

void scan_segments(LineScanner& scanner, const ScanInput& input, std::size_t count) {
    std::size_t first = 0;
    const auto restart_at = [&](std::size_t index) {
        scanner.scan(first, index - first, 1);
        scanner.restart();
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
    scanner.scan(first, count - first, 1);
}

template <typename T>
bool compares(Keep keep, std::uint32_t element, std::uint32_t operand) {
    const T left = std::bit_cast<T>(element);
    const T right = std::bit_cast<T>(operand);
    switch (keep) {
        case Keep::equal:
            return left == right;
        case Keep::not_equal:
            return left != right;
        case Keep::less:
            return left < right;
        default:
            return left >= right;
    }
}

bool passes(const CompactOptions& options, std::uint32_t element, std::uint32_t operand) {
    switch (options.type) {
        case Type::i32:
            return compares<std::int32_t>(options.keep, element, operand);
        case Type::f32:
            return compares<float>(options.keep, element, operand);
        default:
            return compares<std::uint32_t>(options.keep, element, operand);
    }
}

/// An unsigned number that ascends as the key does.
std::uint64_t rank_of(Type type, const std::uint32_t* key) {
    constexpr std::uint32_t sign = 0x80000000;
    switch (type) {
        case Type::u64:
            return key[0] | std::uint64_t{key[1]} << 32;
        case Type::i32:
            return *key ^ sign;
        case Type::f32:
            return *key > sign ? ~*key : *key | sign;
        default:
            return *key;
    }
}

void copy_element(const Words& from, std::size_t source, Words& to, std::size_t target,
                  std::size_t words) {
    for (std::size_t word = 0; word < words; ++word) {
        to[target * words + word] = from[source * words + word];
    }
}

void counting_sort(const SortOptions& options, BitRange digit, const Sorted& from, Sorted& to) {
    const std::size_t words = words_of(options.type);
    const std::size_t count = from.keys.size() / words;
    const std::uint64_t mask = (std::uint64_t{1} << (digit.high - digit.low)) - 1;
    const auto digit_of = [&](std::size_t index) {
        const std::uint64_t rank = rank_of(options.type, &from.keys[index * words]);
        return ((options.descending ? ~rank : rank) >> digit.low) & mask;
    };
    std::vector<std::size_t> places(mask + 1);
    for (std::size_t i = 0; i < count; ++i) {
        ++places[digit_of(i)];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t place = places[digit_of(i)]++;
        copy_element(from.keys, i, to.keys, place, words);
        copy_element(from.payload, i, to.payload, place, options.payload_words);
    }
}

}  // namespace

Scanned reference_scan(const Operator& op, const ScanOptions& options, const ScanInput& input) {
    Words start = start_of(op, input.initial);
    if (options.reproducible) {
        const auto initial = std::bit_cast<float>(start[0]);
        if (!options.reverse) {
            return reproducible_sum(input.input, initial, options.kind);
        }
        Scanned result = reproducible_sum(Words(input.input.rbegin(), input.input.rend()), initial,
                                          options.kind);
        std::reverse(result.output.begin(), result.output.end());
        return result;
    }
    const std::size_t count = input.input.size() / op.input_words;
    LineScanner scanner = {op, options, input.input, {Words(count * op.words), std::move(start)}};
    if (options.layout == Layout::tensor_axis) {
        scan_tensor(scanner, input, count);
    } else {
        scan_segments(scanner, input, count);
    }
    return std::move(scanner.result);
}

Words reference_reduce(const Operator& op, WordSpan input, WordSpan initial) {
    Words total = start_of(op, initial);
    op.accumulate({.input = input.data(), .count = input.size() / op.input_words}, total.data());
    return total;
}

Words reference_compact(const CompactOptions& options, WordSpan input, WordSpan flags,
                        std::uint32_t operand) {
    const std::size_t words = options.element_words;
    Words kept;
    kept.reserve(input.size());
    for (std::size_t i = 0; i < input.size() / words; ++i) {
        if (options.keep == Keep::flagged ? flags[i] != 0 : passes(options, input[i], operand)) {
            std::copy_n(&input[i * words], words, std::back_inserter(kept));
        }
    }
    return kept;
}

// By digits, because a comparison sort of 2^28 keys takes half a minute.
Sorted reference_sort(const SortOptions& options, WordSpan keys, WordSpan payload,
                      std::optional<BitRange> bits) {
    constexpr std::uint32_t digit_bits = 11;
    const BitRange range = bits.value_or(BitRange{0, 32 * words_of(options.type)});
    Sorted sorted = {{keys.begin(), keys.end()}, {payload.begin(), payload.end()}};
    Sorted spare = sorted;
    for (std::uint32_t low = range.low; low < range.high; low += digit_bits) {
        counting_sort(options, {low, std::min(low + digit_bits, range.high)}, sorted, spare);
        std::swap(sorted, spare);
    }
    return sorted;
}

}  // namespace upsweep::verify
