#version 450
#extension GL_GOOGLE_include_directive : require

// Turns each partition's counts of digits into running sums over its line. The more partitions a
// line has, the more workgroups share its digits.

#include "collective/workgroup_scan.glsl"
#include "ops/sort/digits.glsl"
#include "ops/sort/lines.glsl"

void sum_digit(const Line line, const Team team, const uint digit) {
    uint share = divide_up(line.partitions, team.size);
    uint first = line.first_partition + team.member * share;
    uint end = min(first + share, line.first_partition + line.partitions);
    uint keys = 0u;
    [[dont_unroll]] for (uint part = first; part < end; ++part) {
        keys += scratch_words[entry_word(part, digit)];
    }
    keys = workgroup_scan(team, headless(keys)).earlier.value;
    [[dont_unroll]] for (uint part = first; part < end; ++part) {
        keys += scratch_words[entry_word(part, digit)];
        scratch_words[entry_word(part, digit)] = keys;
    }
}

void main() {
    FOR_EACH_OWN_PARTITION(part) {
        Line line = line_of(part);
        uint column_bits = digit_bits - min(uint(findMSB(line.partitions)), digit_bits);
        uint first_digit = (part - line.first_partition) << column_bits;
        if (line.partitions > 1u && first_digit < radix) {
            Team team = team_of(column_bits);
            sum_digit(line, team, first_digit + team.column_in_band);
        }
    }
}
