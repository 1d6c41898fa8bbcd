#version 450
#extension GL_GOOGLE_include_directive : require

// Turns each partition's counts of digits into running sums over its line. The more partitions a
// line has, the more workgroups share its digits.

#include "collective/threads.glsl"
#include "ops/sort/digits.glsl"
#include "ops/sort/lines.glsl"

#define UPSWEEP_VALUE uint
#define UPSWEEP_IDENTITY 0u
#define UPSWEEP_COMBINE(a, b) ((a) + (b))
#include "include/upsweep/workgroup.glsl"

// The workgroup takes 2^column_bits digits, each with a column of threads.
void sum_digits(const Line line, const uint first_digit, const uint column_bits) {
    uint digit = first_digit + (thread_index() & ((1u << column_bits) - 1u));
    uint threads = THREADS >> column_bits;
    uint each = divide_up(line.partitions, threads);
    uint first = line.first_partition + (thread_index() >> column_bits) * each;
    uint end = min(first + each, line.first_partition + line.partitions);
    uint keys = 0u;
    [[dont_unroll]] for (uint part = first; part < end; ++part) {
        keys += scratch_words[counts_word(part, digit)];
    }
    uint total;
    keys = upsweep_exclusive_scan(keys, total, scope_of(column_bits, threads));
    [[dont_unroll]] for (uint part = first; part < end; ++part) {
        keys += scratch_words[counts_word(part, digit)];
        scratch_words[counts_word(part, digit)] = keys;
    }
}

void main() {
    FOR_EACH_OWN_PARTITION(part) {
        Line line = line_of(part);
        uint column_bits = digit_bits - min(uint(findMSB(line.partitions)), digit_bits);
        uint first_digit = (part - line.first_partition) << column_bits;
        if (line.partitions > 1u && first_digit < radix) {
            sum_digits(line, first_digit, column_bits);
        }
    }
}
