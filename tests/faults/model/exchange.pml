/* The exchange of shaders/prefix/exchange.glsl, with a process for each tile. The scratch starts with
 * whole, wrong aggregates, as an earlier dispatch leaves it.
 *
 * A read gives the word's latest value, or the one that the reader last saw or wrote: words arrive
 * late and in any order. As in look_back.pml, no schedule is fair and every loop accepts. Each
 * switch breaks something. */

#include "stretch.pml"

#define TILES 3
#define PATIENCE 2
#define WORDS (2 * (TILES - 1))
#define STALE (POSTED | 6)

byte words[WORDS] = STALE;

inline wipe_earlier_aggregates() {
    do
    :: atomic {
            word < 2 * tile ->
            words[word] = 0;
            seen[word] = 0;
#ifdef WIPES_ONE_WORD
            word++;
#endif
            word++
        }
    :: else -> word = 0; break
    od
}

inline poll() {
    do
    :: atomic {
            word < 2 * tile ->
            if
            :: seen[word] = words[word]
            :: seen[word] != words[word]
            fi;
            word++
        }
    :: else -> break
    od;
    atomic {
        sum = CARRY;
        complete = true;
        for (word : 0 .. tile - 1) {
            complete = complete && IS_WHOLE(seen[2 * word], seen[2 * word + 1]);
            sum = JOIN(sum, DECODE(seen[2 * word], seen[2 * word + 1]))
        };
        assert(!complete || sum == STRETCH(0, tile + 1));
#ifndef WAITS_FOR_EVER
        polls = (complete -> 0 : polls + 1);
#endif
        sum = 0;
        word = 0
    }
}

inline post() {
    if
    :: tile + 1 < TILES ->
        words[2 * tile] = FIRST_WORD(TILE_INPUT(tile));
        words[2 * tile + 1] = END_WORD(TILE_INPUT(tile))
    :: else
    fi
}

active [TILES] proctype workgroup() {
    byte tile = _pid;
    byte seen[WORDS] = STALE;
    byte word, sum, polls;
    bool complete;

    wipe_earlier_aggregates();
    post();
accept_poll:
    do
    :: !complete && polls < PATIENCE ->
        poll();
        post()
    :: else -> break
    od
    /* Without all aggregates, it now reduces the earlier input, which nothing overwrites. */
}
