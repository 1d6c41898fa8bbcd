// Scans and votes across a workgroup, which calls them together.
//
// The threads form `slices` x `columns`, and each column is scanned on its own. Only a strided axis
// has more than one column, and it runs without subgroups.

uint thread;
uint column_bits;
uint column;
uint slice;
uint slices;

shared uint vote_slots[3];
uint vote_slot;

// A barrier must follow before the first vote.
void start_workgroup(uint log2_of_columns) {
    thread = thread_index();
    column_bits = log2_of_columns;
    column = thread & ((1u << column_bits) - 1u);
    slice = thread >> column_bits;
    slices = THREADS >> column_bits;
    vote_slot = 0u;
    if (thread == 0u) {
        vote_slots[0] = 0u;
    }
}

uint in_own_column(uint index) {
    return (index << column_bits) + column;
}

// One barrier is enough with three slots: the one cleared here was last read before the previous
// vote's barrier, and is next written after this one.
uint workgroup_max(uint vote) {
    uint slot = vote_slot;
    vote_slot = slot == 2u ? 0u : slot + 1u;
    if (thread == 0u) {
        vote_slots[vote_slot] = 0u;
    }
    if (vote != 0u) {
        atomicMax(vote_slots[slot], vote);
    }
    barrier();
    return vote_slots[slot];
}

#if SUBGROUPS
const uint MAX_GROUPS = THREADS / LANES;

uint group_size() {
    return LANES;
}

Item from_lower_lane(Item item, uint delta) {
    uint words[WORDS];
    pack(item.value, words);
    [[unroll]] for (uint i = 0u; i < WORDS; ++i) {
        words[i] = shuffle_up(words[i], delta);
    }
    return Item(unpack(words), SEGMENTED ? shuffle_up(item.first_head, delta) : NO_HEAD);
}

Item earlier_in_group(Item own) {
    uint lane = thread % LANES;
    [[unroll]] for (uint level = 0u; level < 7u; ++level) {
        if ((1u << level) < LANES) {
            Item lower = from_lower_lane(own, 1u << level);
            if (lane >= (1u << level)) {
                own = join(lower, own);
            }
        }
    }
    Item earlier = from_lower_lane(own, 1u);
    if (lane == 0u) {
        earlier = nothing();
    }
    // The previous scan's readers must be done with the group totals.
    barrier();
    return earlier;
}
#else
// A strided tile has at least 8 slices.
const uint MAX_GROUPS = THREADS / 8u;

SHARED_ITEMS(member, THREADS)

// The 16 is part of the order of reproducible sums.
uint group_size() {
    return min(16u, slices);
}

Item earlier_in_group(Item own) {
    put_member(thread, own);
    barrier();
    uint first = slice & ~(group_size() - 1u);
    Item earlier = nothing();
    for (uint i = 0u; i + 1u < group_size(); ++i) {
        Item member = get_member(in_own_column(first + i));
        if (first + i < slice) {
            earlier = join(earlier, member);
        }
    }
    return earlier;
}
#endif

SHARED_ITEMS(group_total, MAX_GROUPS)

// Gives the items of the slices before this one, and of all slices.
void workgroup_scan(Item own, out Item earlier, out Item total) {
    Item in_group = earlier_in_group(own);
    uint group = slice / group_size();
    if (slice % group_size() == group_size() - 1u) {
        put_group_total(in_own_column(group), join(in_group, own));
    }
    barrier();
    earlier = nothing();
    total = nothing();
    for (uint i = 0u; i < slices / group_size(); ++i) {
        if (i == group) {
            earlier = total;
        }
        total = join(total, get_group_total(in_own_column(i)));
    }
    earlier = join(earlier, in_group);
}

Item workgroup_reduce(Item own) {
    Item earlier;
    Item total;
    workgroup_scan(own, earlier, total);
    return total;
}
