// Stable ranks of digits within a team: a subgroup, or else 32 threads. A team holds consecutive
// keys, row after row, and has its own counter for each digit.

#if SUBGROUPS
const uint TEAM = LANES;
#else
const uint TEAM = 32u;
#endif
const uint TEAMS = THREADS / TEAM;

const uint MASKS = (1u - uint(SUBGROUPS)) * TEAMS * RADIX;

shared uint team_counters[TEAMS * RADIX];
// The tile in sorted order. It is no smaller than the counters, whose masks it may hold first.
shared uint staged[TILE > MASKS ? TILE : MASKS];

uint counter_of(uint digit) {
    return thread / TEAM * RADIX + digit;
}

#if SUBGROUPS
void start_ranking() {}

uvec4 lanes_sharing_bit(uint digit, uint bit) {
    bool set = (digit & bit) != 0u;
    uvec4 votes = ballot(set);
    return set ? votes : ~votes;
}

// Gives the digit's counter plus the lower lanes with that digit, and advances the counter.
uint rank_digit(uint digit) {
    uvec4 peers = uvec4(LANES < 32u ? (1u << (LANES % 32u)) - 1u : ~0u) &
                  lanes_sharing_bit(digit, 1u) & lanes_sharing_bit(digit, 2u) &
                  lanes_sharing_bit(digit, 4u) & lanes_sharing_bit(digit, 8u) &
                  lanes_sharing_bit(digit, 16u) & lanes_sharing_bit(digit, 32u) &
                  lanes_sharing_bit(digit, 64u) & lanes_sharing_bit(digit, 128u);
    uint lane = thread % LANES;
    uint lower = votes_below(peers, lane);
    uint leader = highest_voter(peers);
    // Every lane waits for this result, so the next row's additions come after it.
    uint start = 0u;
    if (lane == leader) {
        start = atomicAdd(team_counters[counter_of(digit)], lower + 1u);
    }
    return shuffle(start, leader) + lower;
}
#else
// While ranking, `staged` holds for each counter a mask of the threads that have its digit.
void start_ranking() {
    for (uint i = thread; i < TEAMS * RADIX; i += THREADS) {
        staged[i] = 0u;
    }
    barrier();
}

// Masks are set and cleared by XOR, so one row's clearing may overlap the next row's setting.
uint rank_digit(uint digit) {
    uint own = 1u << (thread % TEAM);
    uint counter = counter_of(digit);
    atomicXor(staged[counter], own);
    barrier();
    uint peers = staged[counter];
    uint rank = team_counters[counter] + uint(bitCount(peers & (own - 1u)));
    barrier();
    if (peers >> (thread % TEAM) == 1u) {
        atomicXor(staged[counter], peers);
        team_counters[counter] = rank + 1u;
    }
    return rank;
}
#endif
