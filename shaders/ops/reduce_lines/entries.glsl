// The scratch's entries. A tensor has a carry for each line, and then each chunk's partials.
// Segments have a partial for each chunk, with the number of the segment that starts with it.
#ifndef UPSWEEP_OPS_REDUCE_LINES_ENTRIES_GLSL
#define UPSWEEP_OPS_REDUCE_LINES_ENTRIES_GLSL

#include "ops/reduce_lines/part.glsl"
#include "ops/reduce_lines/tally.glsl"

WORD_VIEW(readwrite, scratch);

#define entry_word(entry, word) \
    scratch_words[offset_of(scratch_role) + scratch_header + (entry)*ENTRY_WORDS + (word)]
#define segment_started_by(chunk) entry_word(chunk, ENTRY_WORDS - 1u)
#define entry_of_chunk(line, chunk) \
    (BY_SEGMENTS ? (chunk) : ((chunk) + 1u) * result_lines() + (line))

Tally load_entry(const uint entry) {
    uint words[WORDS];
    FOR_EACH_WORD(words[i] = entry_word(entry, i))
    return Tally(unpack(words), GIVES_INDICES ? entry_word(entry, WORDS) : NO_INDEX);
}

void store_entry(const uint entry, Tally tally) {
    uint words[WORDS];
    pack(tally.value, words);
    FOR_EACH_WORD(entry_word(entry, i) = words[i])
    if (GIVES_INDICES) {
        entry_word(entry, WORDS) = tally.index;
    }
}

#endif
