// How a few workgroups each reduce a share of some input, and the first of them gathers all their
// values in the same dispatch, through a scratch that may hold anything.
//
// As on the stateless path, each of its threads wipes the words that it will poll, so a whole value
// that it then finds is this dispatch's. It reduces a share itself if that is late, or was wiped.
#ifndef UPSWEEP_PREFIX_GATHERING_GLSL
#define UPSWEEP_PREFIX_GATHERING_GLSL

#include "collective/vote.glsl"
#include "io/scratch.glsl"
#include "prefix/published.glsl"

const uint NO_SHARE = 0xFFFFFFFFu;
const uint GATHERING_POLLS = 48u;

struct Gathering {
    uint first_word;
    bool is_first_workgroup;
    uint polls_left;
    // Thread t watches share t, if there is one.
    bool is_silent;
    Published watched;
};

Gathering gathering;
shared uint handed_words[PUBLISHED_WORDS];

uint word_of_share(const uint share) {
    return gathering.first_word + share * PUBLISHED_WORDS;
}

// There are at most THREADS shares, and `first` others lie before them in the scratch. Votes must
// have been started.
void start_gathering(const uint first, const uint shares, const uint own_share) {
    gathering.first_word = offset_of(scratch_binding) + scratch_header + first * PUBLISHED_WORDS;
    gathering.is_first_workgroup = own_share == 0u;
    gathering.polls_left = rolled(GATHERING_POLLS);
    gathering.is_silent = own_share == 0u && thread_index() < shares;
    gathering.watched = as_published(identity(), GREATEST_NOTE, BY_OWNER);
    if (gathering.is_silent) {
        FOR_EACH_PUBLISHED_WORD(scratch_words[word_of_share(thread_index()) + i] = 0u)
    }
}

// Takes the first thread's value and note. Gives the share that the workgroup must reduce next.
// After NO_SHARE, thread t of the first workgroup has share t in `gathering.watched`.
uint hand_in(const uint share, const Value value, const uint note) {
    Published published = as_published(value, note, BY_OWNER);
    if (!gathering.is_first_workgroup) {
        if (thread_index() == 0u) {
            FOR_EACH_PUBLISHED_WORD(scratch_words[word_of_share(share) + i] = published.words[i])
        }
        return NO_SHARE;
    }
    if (thread_index() == 0u) {
        FOR_EACH_PUBLISHED_WORD(handed_words[i] = published.words[i])
    }
    barrier();
    if (thread_index() == share) {
        FOR_EACH_PUBLISHED_WORD(gathering.watched.words[i] = handed_words[i])
        gathering.is_silent = false;
    }
    [[dont_unroll]] for (;; --gathering.polls_left) {
        if (gathering.is_silent) {
            uint start = word_of_share(thread_index());
            FOR_EACH_PUBLISHED_WORD(gathering.watched.words[i] = scratch_words[start + i])
            gathering.is_silent = !is_whole(gathering.watched);
        }
        uint silent = workgroup_max(gathering.is_silent ? thread_index() + 1u : 0u) - 1u;
        if (silent == NO_SHARE || gathering.polls_left == 0u) {
            return silent;
        }
    }
}

#endif
