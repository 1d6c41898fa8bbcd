/* The path of shaders/prefix/stateless.glsl, with a process for each tile. The scratch starts with
 * whole, wrong aggregates, as an earlier dispatch leaves it.
 *
 * A read gives the word's latest value, or the one that the reader last saw or wrote: words arrive
 * late and in any order. As in look_back.pml, no schedule is fair and every loop accepts. Each
 * switch breaks something. */

#include "interval.pml"

#define TILES 3
#define MAX_POLLS 2
#define WORDS (2 * TILES)
#define STALE (BY_OWNER | 6)
#define WATCHES(other) (other < tile || (other > tile && other == TILES - 1))
#define IS_MISSING(other) (missing & (1 << other))

byte words[WORDS] = STALE;

inline wipe_other_aggregates() {
    do
    :: atomic {
            word < WORDS ->
            if
            :: WATCHES(word / 2) ->
                missing = missing | (1 << (word / 2));
                words[word] = 0;
                seen[word] = 0
            :: else
            fi;
#ifdef WIPES_ONE_WORD
            word++;
#endif
            word++
        }
    :: else -> word = 0; break
    od
}

/* An aggregate that was once found whole is kept, whoever wipes it later. */
inline keep_if_whole(other) {
    if
    :: IS_WHOLE(seen[2 * other], seen[2 * other + 1]) ->
        assert(DECODE(seen[2 * other], seen[2 * other + 1]) == TILE_INPUT(other));
        missing = missing & ~(1 << other);
        seen[2 * other] = 0;
        seen[2 * other + 1] = 0
    :: else
    fi
}

inline poll() {
    do
    :: atomic {
            word < WORDS && IS_MISSING(word / 2) ->
            if
            :: seen[word] = words[word]
            :: seen[word] != words[word]
            fi;
            if
            :: word % 2 == 1 -> keep_if_whole((word / 2))
            :: else
            fi;
            word++
        }
    :: atomic { word < WORDS && !IS_MISSING(word / 2) -> word = word + 2 }
    :: atomic { word == WORDS -> word = 0; break }
    od
}

inline publish() {
    words[2 * tile] = FIRST_WORD(BY_OWNER, TILE_INPUT(tile));
    words[2 * tile + 1] = END_WORD(BY_OWNER, TILE_INPUT(tile))
}

active [TILES] proctype workgroup() {
    byte tile = _pid;
    byte seen[WORDS] = STALE;
    byte word, polls, missing;

    wipe_other_aggregates();
accept_poll:
    do
    :: poll();
        publish();
#ifndef WAITS_FOR_EVER
        polls++;
#endif
        if
        :: missing == 0 || polls == MAX_POLLS -> break
        :: else
        fi
    od
    /* It now reduces the input of the earlier tiles that are missing, which nothing overwrites. */
}
