/* The look-back of shaders/prefix/look_back.glsl and tile_status.glsl, with a process per tile.
 *
 * No schedule is fair, so a tile may stall anywhere for as long as the others run. Every loop is an
 * accepting state, so a search for acceptance cycles finds any run that does not end.
 *
 * IN_PLACE adds the rule for tiles that overwrite their input, and IN_ORDER takes the look-back of
 * in_order.glsl. The other switches each break something. */

#include "interval.pml"

#define TILES 4
#define WINDOW 2
#define MAX_POLLS 2
#define AGGREGATE(tile) (4 * (tile))
#define PREFIX(tile) (4 * (tile) + 2)
#define MIN(a, b) ((a) < (b) -> (a) : (b))

/* What owners have written, and what helpers have written to the same places. */
byte words[4 * TILES];
byte helped[4 * TILES];
bool fenced[TILES];
bool overwritten[TILES];

inline publish(place, value) {
    if
    :: tile + 1 < TILES ->
        words[place] = FIRST_WORD(BY_OWNER, value);
        words[place + 1] = END_WORD(BY_OWNER, value)
    :: else
    fi
}

/* A reader may get any word that was written to a place, whatever else it has seen. It may also get
 * none, unless fences on both sides make it `sure`. This covers reads that lie apart in time. */
inline read_word(place, sure, word) {
    if
    :: word = words[place]
    :: helped[place] != 0 -> word = helped[place]
    :: !sure && words[place] != 0 -> word = 0
    fi
}

/* The result is NOTHING unless the value is whole. */
inline read_published(place, sure, result) {
    read_word(place, sure, first_word);
    read_word(place + 1, sure, end_word);
    result = (IS_WHOLE(first_word, end_word) -> DECODE(first_word, end_word) : NOTHING);
    first_word = 0;
    end_word = 0
}

/* A prefix if there is one, else an aggregate, else NOTHING. */
inline read_status(other) {
    read_published(PREFIX(other), false, status);
    is_prefix = status != NOTHING;
    if
    :: !is_prefix -> read_published(AGGREGATE(other), false, status)
    :: else
    fi
}

inline fall_back(other) {
    part = (overwritten[other] -> WRONG : TILE_INPUT(other));
#if defined(IN_PLACE) && !defined(TRUSTS_INPUT)
    atomic {
        read_published(AGGREGATE(other), fenced[other], status);
        part = (status != NOTHING -> status : part);
        status = 0
    };
#endif
#if !defined(IN_PLACE) || defined(HELPS_IN_PLACE)
    /* Readers may miss either word, so the order of the two is no part of the model. */
    atomic {
        helped[AGGREGATE(other)] = FIRST_WORD(BY_HELPER, part);
        helped[AGGREGATE(other) + 1] = END_WORD(BY_HELPER, part)
    }
#endif
}

inline count_poll() {
#ifndef WAITS_FOR_EVER
    polls++
#else
    skip
#endif
}

/* Polls the window below `end`, from the nearest tile to the first that offers more or less than an
 * aggregate. `part` is all that is usable, and starts at tile `next`. */
inline poll_backward() {
    next = end;
    part = NOTHING;
    missing = false;
    do
    :: next > end - MIN(WINDOW, end) && !missing && !anchored ->
        read_status(next - 1);
        missing = status == NOTHING;
        anchored = is_prefix;
        part = COMBINE(status, part);
        next = (missing -> next : next - 1)
    :: else -> break
    od;
    status = 0
}

inline look_back() {
    end = tile;
    sum = NOTHING;
accept_poll:
    do
    :: end > 0 && !anchored ->
        atomic {
            poll_backward();
            if
            :: missing -> count_poll()
            :: else
            fi;
            if
            :: missing && polls < MAX_POLLS -> missing = false
            :: else -> sum = COMBINE(part, sum); end = next; polls = 0
            fi;
            part = 0;
            next = 0
        };
        if
        :: missing ->
            end--;
            fall_back(end);
#ifdef SWAPS_OPERANDS
            sum = COMBINE(sum, part)
#else
            sum = COMBINE(part, sum)
#endif
        :: else
        fi
    :: else -> break
    od;
    sum = (anchored -> sum : COMBINE(CARRY, sum))
}

/* Polls the window from `next` on. `part` is its last prefix, or else `sum`, and the aggregates
 * behind that up to the gap at `end`. */
inline poll_forward() {
    part = sum;
    end = next;
    other = next;
    found = false;
    do
    :: other < MIN(next + WINDOW, tile) ->
        read_status(other);
        if
        :: is_prefix -> part = status; end = other + 1; found = true
        :: !is_prefix && status != NOTHING && end == other -> part = COMBINE(part, status); end++
        :: else
        fi;
        other++
    :: else -> break
    od;
    status = 0
}

inline look_back_in_order() {
    sum = CARRY;
    next = tile - MIN(WINDOW, tile);
accept_poll:
    do
    :: next < tile ->
        atomic {
            poll_forward();
            if
            :: !found && !anchored && next != 0 -> next = next - MIN(WINDOW, next)
            :: else ->
                anchored = true;
                sum = part;
                if
                :: end == next -> count_poll()
                :: else -> polls = 0
                fi;
                next = end
            fi;
            part = 0;
            end = 0
        };
        if
        :: polls >= MAX_POLLS -> fall_back(next); sum = COMBINE(sum, part); next++; polls = 0
        :: else
        fi
    :: else -> break
    od
}

active [TILES] proctype workgroup() {
    byte tile = _pid;
    byte sum, part, status, end, next, other, polls, first_word, end_word;
    bool is_prefix, missing, anchored, found;

    publish(AGGREGATE(tile), TILE_INPUT(tile));
#if defined(IN_PLACE) && !defined(LACKS_FENCE)
    fenced[tile] = true;
#endif
#ifdef IN_ORDER
    look_back_in_order();
#else
    look_back();
#endif
    atomic {
        assert(sum == INTERVAL(0, tile + 1));
        sum = COMBINE(sum, TILE_INPUT(tile));
        part = 0; end = 0; next = 0; other = 0;
        is_prefix = false; missing = false; anchored = false; found = false
    };
    publish(PREFIX(tile), sum);
#ifdef IN_PLACE
    overwritten[tile] = true
#endif
}
