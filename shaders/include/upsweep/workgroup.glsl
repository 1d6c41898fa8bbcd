// Scans, reductions and ranks within a workgroup or a subgroup. Part of upsweep; MIT licence.
// It is GLSL 4.30, ESSL 3.10 and Vulkan GLSL, and includes nothing. Its manual is docs/glsl.md, and
// names that are not shown there are private.
//
//   #define UPSWEEP_THREADS 96                 // in the whole workgroup, of any shape
//   #define UPSWEEP_VALUE uint                 // a struct too
//   #define UPSWEEP_IDENTITY 0u
//   #define UPSWEEP_COMBINE(a, b) ((a) + (b))  // associative; `a` is the earlier
//   #include "upsweep/workgroup.glsl"
//
// If four threads add 3, 1, 4 and 1, they get:
//
//   upsweep_exclusive_scan(own, total)   0, 3, 4, 8, and each a total of 9
//   upsweep_inclusive_scan(own)          3, 4, 8, 9
//   upsweep_reduce(own)                  9, 9, 9, 9
//   upsweep_rank(own > 2u, count)        0, 1, 1, 2, and each a count of 2
//
// Every thread of the workgroup makes each call, and calls need no barrier between them. Their
// order is upsweep_thread_index(), so choose each thread's element by that. With subgroups, there
// are also upsweep_subgroup_exclusive_scan and the other three, which every lane of a subgroup
// makes.
//
// Optional, before the first inclusion:
//   UPSWEEP_SUBGROUPS              1 if all subgroups are full. It needs the extensions below.
//   UPSWEEP_SUBGROUP_SIZE          their size as a constant, which saves shared memory
// Optional, for one inclusion, which undefines them:
//   UPSWEEP_SHUFFLE(value, lane)   subgroupShuffle for a struct or a matrix
//   UPSWEEP_SHUFFLE_UP(value, n)   the same for subgroupShuffleUp
//   UPSWEEP_SHARED                 a name for the shared array, which a later inclusion needs
//   UPSWEEP_LOAD(index),           UPSWEEP_SHARED_VALUES places of your own, in the array's stead.
//   UPSWEEP_STORE(index, value)    Put a barrier before your own next use of them.
//   UPSWEEP_REDUCE and so on       other names for the functions, if the type is an earlier one's
//   UPSWEEP_SCOPE                  which threads scan together; see upsweep_Scope
//
// There are two methods. Raking is the faster. The scan of a scope goes level by level: it can keep
// parts of a workgroup apart, or with subgroups needs little shared memory. UPSWEEP_SCOPE or
// UPSWEEP_LOAD selects it.
//
// No code here negates a condition, or tests whether an unsigned number is 0: Qualcomm's ES driver
// can miscompile the first, and Samsung's the second.

#ifndef UPSWEEP_THREADS
#error Define UPSWEEP_THREADS first.
#endif

// ---- What all inclusions share ----

#ifndef UPSWEEP_WORKGROUP_GLSL
#define UPSWEEP_WORKGROUP_GLSL

#ifndef UPSWEEP_SUBGROUPS
#define UPSWEEP_SUBGROUPS 0
#endif

// GL and ES take these lines only at the top of a shader, so there they are yours to write.
#if UPSWEEP_SUBGROUPS && defined(VULKAN)
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#endif

#if UPSWEEP_SUBGROUPS && defined(UPSWEEP_SUBGROUP_SIZE)
#define UPSWEEP_LANES uint(UPSWEEP_SUBGROUP_SIZE)
#define UPSWEEP_MAX_SUBGROUPS (uint(UPSWEEP_THREADS) / UPSWEEP_LANES)
#define UPSWEEP_MAX_TOTALS UPSWEEP_LANES
#else
#define UPSWEEP_LANES gl_SubgroupSize
#define UPSWEEP_MAX_SUBGROUPS uint(UPSWEEP_THREADS)
#define UPSWEEP_MAX_TOTALS (UPSWEEP_SUBGROUPS != 0 ? 128u : 32u + 4u)
#endif

// The number of threads is no power of two.
#define UPSWEEP_RAGGED ((uint(UPSWEEP_THREADS) & (uint(UPSWEEP_THREADS) - 1u)) != 0u)

// The scan of a scope combines up to this many subgroups' totals in one level.
#define UPSWEEP_ONE_LEVEL 16u

// The values that the scan of a scope keeps in shared memory: each level has a quarter or less of
// those of the level before.
#define UPSWEEP_SHARED_VALUES (UPSWEEP_MAX_SUBGROUPS + UPSWEEP_MAX_SUBGROUPS / 3u + 5u)

// Raking keeps a grid of the threads' values with up to 64 of padding, and then the totals of its
// strips: one for each lane, or without subgroups 32 strips and 4 octets of them.
#define UPSWEEP_GRID_VALUES (uint(UPSWEEP_THREADS) + 64u)
#define UPSWEEP_RAKING_VALUES (UPSWEEP_GRID_VALUES + UPSWEEP_MAX_TOTALS)

// The order of all scans and ranks.
uint upsweep_thread_index() {
#if UPSWEEP_SUBGROUPS
    return gl_SubgroupID * UPSWEEP_LANES + gl_SubgroupInvocationID;
#else
    return gl_LocalInvocationIndex;
#endif
}

// barrier() orders shared memory, though early revisions of GLSL and ESSL did not say so. Drivers
// that have subgroups are later than those, and on NVIDIA's GL the extra barrier is slow.
void upsweep_detail_barrier() {
#if !defined(VULKAN) && !UPSWEEP_SUBGROUPS
    memoryBarrierShared();
#endif
    barrier();
}

// Raking cuts the workgroup into strips of this many threads: one for each lane of a subgroup, or
// without subgroups 32 at most.
uint upsweep_detail_strip_length() {
#if UPSWEEP_SUBGROUPS
    return uint(UPSWEEP_THREADS) / UPSWEEP_LANES;
#else
    return min(uint(UPSWEEP_THREADS), max(8u, (uint(UPSWEEP_THREADS) + 31u) / 32u));
#endif
}

uint upsweep_detail_strips() {
    return (uint(UPSWEEP_THREADS) - 1u) / upsweep_detail_strip_length() + 1u;
}

// A strip is a column of the grid. Rows are padded so that 32 consecutive threads find their
// values in 32 different banks.
uint upsweep_detail_grid_pitch() {
    uint columns = 32u / upsweep_detail_strip_length();
    uint strips = upsweep_detail_strips();
    return columns < 1u ? strips : (((strips - 1u) / max(columns, 1u) + 1u) | 1u) * columns;
}

uint upsweep_detail_grid_cell(const uint thread) {
    return thread % upsweep_detail_strip_length() * upsweep_detail_grid_pitch() +
           thread / upsweep_detail_strip_length();
}

// Which threads scan together. Get one from upsweep_columns or upsweep_subgroup_totals, since its
// fields may change. The workgroup is laid out in rows of 2^column_bits threads, and each `height`
// rows of a column are one scan.
struct upsweep_Scope {
    uint column_bits;
    // A power of two, unless it is the whole workgroup.
    uint height;
    // 2^value_bits consecutive rows bring one value, which the last of them holds.
    uint value_bits;
    // The values that each level of the scan combines, from left to right. It is a power of two
    // from 4, but where one level takes all subgroups it is their number.
    uint fan_in;
};

#if UPSWEEP_SUBGROUPS
// The order within a subgroup.
uint upsweep_lane() {
    return upsweep_thread_index() % UPSWEEP_LANES;
}

// The whole workgroup, with one value for each subgroup.
upsweep_Scope upsweep_subgroup_totals() {
    uint subgroups = uint(UPSWEEP_THREADS) / UPSWEEP_LANES;
    return upsweep_Scope(0u, uint(UPSWEEP_THREADS), uint(findLSB(UPSWEEP_LANES)),
                         subgroups <= UPSWEEP_ONE_LEVEL ? subgroups : 8u);
}

// One word of a ballot, with only the votes of the lanes below `lane`.
uint upsweep_detail_votes_below(const uint votes, const uint word, const uint lane) {
    return votes & (lane / 32u == word ? (1u << (lane % 32u)) - 1u : lane / 32u > word ? ~0u : 0u);
}

// How many of the lanes below `lane` voted. `lane` may be the subgroup's size.
uint upsweep_detail_count_votes(const uvec4 votes, const uint lane) {
    uint count = uint(bitCount(upsweep_detail_votes_below(votes.x, 0u, lane)));
    if (UPSWEEP_LANES > 32u) {
        count += uint(bitCount(upsweep_detail_votes_below(votes.y, 1u, lane)));
    }
    if (UPSWEEP_LANES > 64u) {
        count += uint(bitCount(upsweep_detail_votes_below(votes.z, 2u, lane)));
        count += uint(bitCount(upsweep_detail_votes_below(votes.w, 3u, lane)));
    }
    return count;
}

// true, false, true, true gives 0, 1, 1, 2, and a count of 3.
uint upsweep_subgroup_rank(const bool flag, out uint count) {
    uvec4 votes = subgroupBallot(flag);
    count = upsweep_detail_count_votes(votes, UPSWEEP_LANES);
    return upsweep_detail_count_votes(votes, upsweep_lane());
}

shared uint upsweep_detail_subgroup_counts[UPSWEEP_MAX_SUBGROUPS];

// The same across the workgroup.
uint upsweep_rank(const bool flag, out uint count) {
    uint subgroup = upsweep_thread_index() / UPSWEEP_LANES;
    uint in_subgroup;
    uint rank = upsweep_subgroup_rank(flag, in_subgroup);
    upsweep_detail_barrier();
    if (upsweep_lane() < 1u) {
        upsweep_detail_subgroup_counts[subgroup] = in_subgroup;
    }
    upsweep_detail_barrier();
    count = 0u;
    for (uint i = 0u; i < uint(UPSWEEP_THREADS) / UPSWEEP_LANES; ++i) {
        rank += i == subgroup ? count : 0u;
        count += upsweep_detail_subgroup_counts[i];
    }
    return rank;
}
#else
// The columns of a workgroup whose rows have `columns` threads, `height` rows at a time. Both are
// powers of two. So (16, 8) gives the columns of 16 x 8 threads, and (1, 16) their rows.
upsweep_Scope upsweep_columns(const uint columns, const uint height) {
    return upsweep_Scope(uint(findLSB(columns)), height, 0u, 4u);
}

#define UPSWEEP_FLAG_WORDS ((uint(UPSWEEP_THREADS) + 31u) / 32u)
shared uint upsweep_detail_flags[UPSWEEP_FLAG_WORDS];

// true, false, true, true gives 0, 1, 1, 2, and a count of 3.
uint upsweep_rank(const bool flag, out uint count) {
    uint thread = upsweep_thread_index();
    uint own_bit = 1u << (thread % 32u);
    upsweep_detail_barrier();
    if (thread < UPSWEEP_FLAG_WORDS) {
        upsweep_detail_flags[thread] = 0u;
    }
    upsweep_detail_barrier();
    if (flag) {
        atomicOr(upsweep_detail_flags[thread / 32u], own_bit);
    }
    upsweep_detail_barrier();
    uint rank = uint(bitCount(upsweep_detail_flags[thread / 32u] & (own_bit - 1u)));
    count = 0u;
    for (uint word = 0u; word < UPSWEEP_FLAG_WORDS; ++word) {
        rank += word == thread / 32u ? count : 0u;
        count += uint(bitCount(upsweep_detail_flags[word]));
    }
    return rank;
}
#endif
#endif

// Without a value, there are only the ranks.
#if defined(UPSWEEP_VALUE) || defined(UPSWEEP_IDENTITY) || defined(UPSWEEP_COMBINE)
#if !defined(UPSWEEP_VALUE) || !defined(UPSWEEP_IDENTITY) || !defined(UPSWEEP_COMBINE)
#error Define UPSWEEP_VALUE, UPSWEEP_IDENTITY and UPSWEEP_COMBINE together.
#endif

#ifndef UPSWEEP_HAS_SCANS
#define UPSWEEP_HAS_SCANS
#ifndef UPSWEEP_SHARED
#define UPSWEEP_SHARED upsweep_shared
#endif
#elif !defined(UPSWEEP_SHARED) && !defined(UPSWEEP_LOAD)
#error A later inclusion needs a name for its shared array. Define UPSWEEP_SHARED.
#endif

// ---- What this inclusion leaves to its defaults ----

#ifndef UPSWEEP_EXCLUSIVE_SCAN
#define UPSWEEP_EXCLUSIVE_SCAN upsweep_exclusive_scan
#endif
#ifndef UPSWEEP_INCLUSIVE_SCAN
#define UPSWEEP_INCLUSIVE_SCAN upsweep_inclusive_scan
#endif
#ifndef UPSWEEP_REDUCE
#define UPSWEEP_REDUCE upsweep_reduce
#endif
#ifndef UPSWEEP_SUBGROUP_EXCLUSIVE_SCAN
#define UPSWEEP_SUBGROUP_EXCLUSIVE_SCAN upsweep_subgroup_exclusive_scan
#endif
#ifndef UPSWEEP_SUBGROUP_INCLUSIVE_SCAN
#define UPSWEEP_SUBGROUP_INCLUSIVE_SCAN upsweep_subgroup_inclusive_scan
#endif
#ifndef UPSWEEP_SUBGROUP_REDUCE
#define UPSWEEP_SUBGROUP_REDUCE upsweep_subgroup_reduce
#endif

#ifndef UPSWEEP_SHUFFLE
#define UPSWEEP_SHUFFLE(value, lane) subgroupShuffle(value, lane)
#endif
// Mesa 22's CPU driver crashes on subgroupShuffleUp with 16 lanes.
#ifndef UPSWEEP_SHUFFLE_UP
#define UPSWEEP_SHUFFLE_UP(value, distance) \
    UPSWEEP_SHUFFLE(value, (upsweep_lane() - (distance)) % UPSWEEP_LANES)
#endif

#if !defined(UPSWEEP_SCOPE) && !defined(UPSWEEP_LOAD)
#define UPSWEEP_RAKES
shared UPSWEEP_VALUE
    UPSWEEP_SHARED[UPSWEEP_RAKING_VALUES > UPSWEEP_SHARED_VALUES ? UPSWEEP_RAKING_VALUES
                                                                 : UPSWEEP_SHARED_VALUES];
#elif !defined(UPSWEEP_LOAD)
shared UPSWEEP_VALUE UPSWEEP_SHARED[UPSWEEP_SHARED_VALUES];
#endif

#ifndef UPSWEEP_LOAD
#define UPSWEEP_LOAD(index) UPSWEEP_SHARED[index]
#define UPSWEEP_STORE(index, value) UPSWEEP_SHARED[index] = value
#endif

#ifndef UPSWEEP_SCOPE
#if UPSWEEP_SUBGROUPS
#define UPSWEEP_SCOPE upsweep_subgroup_totals()
#else
#define UPSWEEP_SCOPE upsweep_columns(1u, uint(UPSWEEP_THREADS))
#endif
#endif

// ---- Within a subgroup ----

#if UPSWEEP_SUBGROUPS
// The steps are written out, since NVIDIA's Vulkan compiler does not unroll nested loops around
// subgroup operations.
#define UPSWEEP_STEP(distance)                                   \
    if (UPSWEEP_LANES > distance) {                              \
        UPSWEEP_VALUE lower = UPSWEEP_SHUFFLE_UP(own, distance); \
        if (lanes_before >= distance) {                          \
            own = UPSWEEP_COMBINE(lower, own);                   \
        }                                                        \
    }

// A segmented scan, after Kogge and Stone. Each thread names the lane in which its segment starts:
// 0, 0, 2, 2 gives 3, 4, 4, 5.
UPSWEEP_VALUE UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(UPSWEEP_VALUE own, const uint first_lane) {
    uint lanes_before = upsweep_lane() - first_lane;
    UPSWEEP_STEP(1u)
    UPSWEEP_STEP(2u)
    UPSWEEP_STEP(4u)
    UPSWEEP_STEP(8u)
    UPSWEEP_STEP(16u)
    UPSWEEP_STEP(32u)
    UPSWEEP_STEP(64u)
    return own;
}

// Gives 3, 4, 8, 9.
UPSWEEP_VALUE UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(const UPSWEEP_VALUE own) {
    return UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(own, 0u);
}

// Gives 0, 3, 4, 8.
UPSWEEP_VALUE UPSWEEP_SUBGROUP_EXCLUSIVE_SCAN(const UPSWEEP_VALUE own) {
    UPSWEEP_VALUE inclusive = UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(own);
    UPSWEEP_VALUE exclusive = UPSWEEP_SHUFFLE_UP(inclusive, 1u);
    if (upsweep_lane() < 1u) {
        exclusive = UPSWEEP_IDENTITY;
    }
    return exclusive;
}

// Gives 9, 9, 9, 9.
UPSWEEP_VALUE UPSWEEP_SUBGROUP_REDUCE(const UPSWEEP_VALUE own) {
    UPSWEEP_VALUE inclusive = UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(own);
    return UPSWEEP_SHUFFLE(inclusive, UPSWEEP_LANES - 1u);
}
#endif

// ---- Within a scope ----

// Scans the values of a scope through shared memory. At each level, every thread combines the few
// values around its own, which tells it what precedes its own, and their total. Those totals are
// the next level's values.
//
// With subgroups the scope is the whole workgroup, and this scans the subgroups' totals: `own`
// counts only in the last lane, and all lanes get what precedes their subgroup.
UPSWEEP_VALUE UPSWEEP_EXCLUSIVE_SCAN(const UPSWEEP_VALUE own, out UPSWEEP_VALUE total,
                                     const upsweep_Scope scope) {
    UPSWEEP_VALUE exclusive = UPSWEEP_IDENTITY;
    // The previous call's readers must be done.
    upsweep_detail_barrier();
#if UPSWEEP_SUBGROUPS
    // This is the loop below with one level. NVIDIA's GL compiler does not reduce that to this.
    if (uint(UPSWEEP_THREADS) / UPSWEEP_LANES <= UPSWEEP_ONE_LEVEL) {
        uint subgroup = upsweep_thread_index() / UPSWEEP_LANES;
        if (upsweep_lane() == UPSWEEP_LANES - 1u) {
            UPSWEEP_STORE(subgroup, own);
        }
        upsweep_detail_barrier();
        total = UPSWEEP_LOAD(0u);
        for (uint i = 1u; i < scope.fan_in; ++i) {
            if (i == subgroup) {
                exclusive = total;
            }
            UPSWEEP_VALUE next = UPSWEEP_LOAD(i);
            total = UPSWEEP_COMBINE(total, next);
        }
    } else
#endif
    {
        uint row = upsweep_thread_index() >> scope.column_bits;
        uint column = upsweep_thread_index() - (row << scope.column_bits);
        uint rank = UPSWEEP_RAGGED && scope.height == uint(UPSWEEP_THREADS)
                        ? row
                        : row & (scope.height - 1u);
        uint first_thread = (row - rank) << scope.column_bits;
        uint level_start = 0u;
        uint bits = scope.value_bits;
        total = own;
        do {
            uint values =
                UPSWEEP_RAGGED ? ((scope.height - 1u) >> bits) + 1u : scope.height >> bits;
            uint place = rank >> bits;
            uint origin = level_start + (first_thread >> bits) + column;
            if ((rank + 1u) >> bits != place || (UPSWEEP_RAGGED && rank + 1u == scope.height)) {
                UPSWEEP_STORE(origin + (place << scope.column_bits), total);
            }
            upsweep_detail_barrier();

            uint first = place & ~(scope.fan_in - 1u);
            UPSWEEP_VALUE before = UPSWEEP_IDENTITY;
            total = UPSWEEP_LOAD(origin + (first << scope.column_bits));
            for (uint i = 1u; i < scope.fan_in; ++i) {
                if ((UPSWEEP_RAGGED ? first + i : i) < values) {
                    if (first + i == place) {
                        before = total;
                    }
                    UPSWEEP_VALUE next = UPSWEEP_LOAD(origin + ((first + i) << scope.column_bits));
                    total = UPSWEEP_COMBINE(total, next);
                }
            }
            exclusive = UPSWEEP_COMBINE(before, exclusive);
            level_start += (uint(UPSWEEP_THREADS) >> bits) + (UPSWEEP_RAGGED ? 1u : 0u);
            bits += uint(findLSB(scope.fan_in));
        } while ((scope.height - 1u) >> bits != 0u);
    }
#ifdef UPSWEEP_RAKES
    // Raking starts with no barrier.
    upsweep_detail_barrier();
#endif
    return exclusive;
}

// ---- Within a workgroup ----

#ifdef UPSWEEP_RAKES
// Private, and overloaded so that each inclusion has its own. One thread scans `count` shared
// values in place.
void UPSWEEP_EXCLUSIVE_SCAN(const uint first, const uint stride, const uint count,
                            out UPSWEEP_VALUE total) {
    total = UPSWEEP_LOAD(first);
    UPSWEEP_STORE(first, UPSWEEP_IDENTITY);
    for (uint i = 1u; i < count; ++i) {
        UPSWEEP_VALUE next = UPSWEEP_LOAD(first + i * stride);
        UPSWEEP_STORE(first + i * stride, total);
        total = UPSWEEP_COMBINE(total, next);
    }
}

// Gives 0, 3, 4, 8, and a total of 9.
//
// A few threads each scan a strip, and then the strips' totals are scanned. A thread that is
// still in the previous call reads only its own cell and the totals, so no barrier is needed first.
UPSWEEP_VALUE UPSWEEP_EXCLUSIVE_SCAN(const UPSWEEP_VALUE own, out UPSWEEP_VALUE total) {
    uint thread = upsweep_thread_index();
    uint strip_length = upsweep_detail_strip_length();
    uint strips = upsweep_detail_strips();
    uint strip = thread / strip_length;
    uint totals = UPSWEEP_GRID_VALUES;

    UPSWEEP_STORE(upsweep_detail_grid_cell(thread), own);
    if (thread < strips * strip_length - uint(UPSWEEP_THREADS)) {
        UPSWEEP_STORE(upsweep_detail_grid_cell(uint(UPSWEEP_THREADS) + thread), UPSWEEP_IDENTITY);
    }
    upsweep_detail_barrier();

#if UPSWEEP_SUBGROUPS
    if (gl_SubgroupID < 1u) {
        UPSWEEP_EXCLUSIVE_SCAN(thread, upsweep_detail_grid_pitch(), strip_length, total);
        total = UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(total);
        UPSWEEP_STORE(totals + thread, total);
    }
    upsweep_detail_barrier();

    total = UPSWEEP_LOAD(totals + strips - 1u);
    UPSWEEP_VALUE exclusive = UPSWEEP_LOAD(upsweep_detail_grid_cell(thread));
    if (strip != 0u) {
        UPSWEEP_VALUE before = UPSWEEP_LOAD(totals + strip - 1u);
        exclusive = UPSWEEP_COMBINE(before, exclusive);
    }
    return exclusive;
#else
    uint octets = (strips + 7u) / 8u;
    if (thread < strips) {
        UPSWEEP_EXCLUSIVE_SCAN(thread, upsweep_detail_grid_pitch(), strip_length, total);
        UPSWEEP_STORE(totals + thread, total);
    } else if (octets > 1u && thread < octets * 8u) {
        UPSWEEP_STORE(totals + thread, UPSWEEP_IDENTITY);
    }
    upsweep_detail_barrier();

    UPSWEEP_VALUE exclusive = UPSWEEP_LOAD(upsweep_detail_grid_cell(thread));
    // More than eight totals are raked in their turn, eight to a strip.
    if (octets > 1u) {
        if (thread < octets) {
            UPSWEEP_EXCLUSIVE_SCAN(totals + thread * 8u, 1u, 8u, total);
            UPSWEEP_STORE(totals + 32u + thread, total);
        }
        upsweep_detail_barrier();
        UPSWEEP_VALUE in_octet = UPSWEEP_LOAD(totals + strip);
        exclusive = UPSWEEP_COMBINE(in_octet, exclusive);
        totals += 32u;
        strips = octets;
        strip /= 8u;
    }

    UPSWEEP_VALUE before = UPSWEEP_IDENTITY;
    total = UPSWEEP_LOAD(totals);
    for (uint i = 1u; i < strips; ++i) {
        if (i == strip) {
            before = total;
        }
        UPSWEEP_VALUE next = UPSWEEP_LOAD(totals + i);
        total = UPSWEEP_COMBINE(total, next);
    }
    return UPSWEEP_COMBINE(before, exclusive);
#endif
}
#else
// The same through a scope. With subgroups, only their totals go through shared memory.
UPSWEEP_VALUE UPSWEEP_EXCLUSIVE_SCAN(const UPSWEEP_VALUE own, out UPSWEEP_VALUE total) {
#if UPSWEEP_SUBGROUPS
    UPSWEEP_VALUE inclusive = UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(own);
    UPSWEEP_VALUE exclusive = UPSWEEP_EXCLUSIVE_SCAN(inclusive, total, UPSWEEP_SCOPE);
    UPSWEEP_VALUE lower_lanes = UPSWEEP_SHUFFLE_UP(inclusive, 1u);
    if (upsweep_lane() != 0u) {
        exclusive = UPSWEEP_COMBINE(exclusive, lower_lanes);
    }
    return exclusive;
#else
    return UPSWEEP_EXCLUSIVE_SCAN(own, total, UPSWEEP_SCOPE);
#endif
}
#endif

UPSWEEP_VALUE UPSWEEP_EXCLUSIVE_SCAN(const UPSWEEP_VALUE own) {
    UPSWEEP_VALUE total;
    return UPSWEEP_EXCLUSIVE_SCAN(own, total);
}

// Gives 3, 4, 8, 9.
UPSWEEP_VALUE UPSWEEP_INCLUSIVE_SCAN(UPSWEEP_VALUE own) {
    UPSWEEP_VALUE total;
#if UPSWEEP_SUBGROUPS && !defined(UPSWEEP_RAKES)
    own = UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(own);
    UPSWEEP_VALUE before = UPSWEEP_EXCLUSIVE_SCAN(own, total, UPSWEEP_SCOPE);
#else
    UPSWEEP_VALUE before = UPSWEEP_EXCLUSIVE_SCAN(own, total);
#endif
    return UPSWEEP_COMBINE(before, own);
}

// Gives 9, 9, 9, 9.
UPSWEEP_VALUE UPSWEEP_REDUCE(UPSWEEP_VALUE own) {
    UPSWEEP_VALUE total;
#if UPSWEEP_SUBGROUPS && !defined(UPSWEEP_RAKES)
    own = UPSWEEP_SUBGROUP_INCLUSIVE_SCAN(own);
    UPSWEEP_EXCLUSIVE_SCAN(own, total, UPSWEEP_SCOPE);
#else
    UPSWEEP_EXCLUSIVE_SCAN(own, total);
#endif
    return total;
}

#undef UPSWEEP_EXCLUSIVE_SCAN
#undef UPSWEEP_INCLUSIVE_SCAN
#undef UPSWEEP_REDUCE
#undef UPSWEEP_SUBGROUP_EXCLUSIVE_SCAN
#undef UPSWEEP_SUBGROUP_INCLUSIVE_SCAN
#undef UPSWEEP_SUBGROUP_REDUCE
#undef UPSWEEP_SHUFFLE
#undef UPSWEEP_SHUFFLE_UP
#undef UPSWEEP_SHARED
#undef UPSWEEP_LOAD
#undef UPSWEEP_STORE
#undef UPSWEEP_SCOPE
#undef UPSWEEP_STEP
#undef UPSWEEP_RAKES
#endif
