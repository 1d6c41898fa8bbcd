// A value as workgroups show it to each other, in words of the scratch that were 0.
//
// The top two bits of every word name its writer. So a value whose words all name the same one is
// whole, in whatever order they arrived: that needs no fence and no wide atomic. Extra words hold
// the bits that this displaces, and a note.
#ifndef UPSWEEP_PREFIX_PUBLISHED_GLSL
#define UPSWEEP_PREFIX_PUBLISHED_GLSL

#include "interface/published.h"
#include "operators/element.glsl"

// The workgroup whose value it is, and any that has worked it out in its stead. All of those get
// the same bits, but the owner's sum of floats may differ from theirs.
const uint BY_OWNER = 0x80000000u;
const uint BY_HELPER = 0x40000000u;
const uint WRITERS = BY_OWNER | BY_HELPER;

const uint PUBLISHED_WORDS = WORDS + DIVIDE_UP(WORDS, words_for_extra_word);
const uint NOTE_SHIFT = 2u * (WORDS < words_for_extra_word ? WORDS : words_for_extra_word);
const uint GREATEST_NOTE = ~WRITERS >> NOTE_SHIFT;

#define EXTRA_WORD_OF(word) (WORDS + (word) / words_for_extra_word)
#define SHIFT_IN_EXTRA_WORD(word) ((word) % words_for_extra_word * 2u)
#define FOR_EACH_PUBLISHED_WORD(statement) \
    FOR_EACH_WORD(statement)               \
    FOR_WORD(WORDS, statement)             \
    if (WORDS > words_for_extra_word)      \
    FOR_WORD(PUBLISHED_WORDS - 1u, statement)

struct Published {
    uint words[PUBLISHED_WORDS];
};

Published as_published(const Value value, const uint note, const uint writer) {
    uint words[WORDS];
    pack(value, words);
    Published published;
    published.words[PUBLISHED_WORDS - 1u] = writer;
    published.words[WORDS] = writer | note << NOTE_SHIFT;
    FOR_EACH_WORD(published.words[i] = writer | (words[i] & ~WRITERS))
    FOR_EACH_WORD(published.words[EXTRA_WORD_OF(i)] |= words[i] >> 30u << SHIFT_IN_EXTRA_WORD(i))
    return published;
}

bool is_whole(Published published) {
    uint writers = WRITERS;
    FOR_EACH_PUBLISHED_WORD(writers &= published.words[i])
    return writers != 0u;
}

Value value_in(Published published) {
    uint words[WORDS];
    FOR_EACH_WORD(words[i] = (published.words[i] & ~WRITERS) |
                             published.words[EXTRA_WORD_OF(i)] >> SHIFT_IN_EXTRA_WORD(i) << 30u)
    return unpack(words);
}

uint note_in(Published published) {
    return published.words[WORDS] >> NOTE_SHIFT & GREATEST_NOTE;
}

#endif
