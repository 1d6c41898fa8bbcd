// The scan of the tile that a workgroup holds.
//
// Threads load runs side by side, row after row, so that loads coalesce. Only each run's total goes
// through shared memory, where a thread rakes a strip of ROWS consecutive runs. One spare slot after
// each strip avoids bank conflicts, and gives the strip's last run a successor like any other.

InputRun tile_runs[ROWS];
// Each run's running values but the last, which the slots hold.
Value run_partials[ROWS * RUN];
// RUN bits a row, so a segmented tile has at most 32 elements a thread.
uint tile_heads;
Item strip_prefix;

SHARED_VALUES(slot, ((ROWS + 1u) * THREADS))
shared uint rows_with_heads[SEGMENTED ? THREADS : 1u];

uint run_in_row(uint row) {
    return row * slices + slice;
}

uint first_in_row(uint tile, uint row) {
    return tile * tile_length() + run_in_row(row) * RUN;
}

uint heads_in_row(uint row) {
    return SEGMENTED ? tile_heads >> (row * RUN) & ((1u << RUN) - 1u) : 0u;
}

uint slot_of_run(uint run) {
    return run + run / ROWS;
}

// Spelled so that a row's slot is a constant away from the first row's.
uint slot_in_row(uint row) {
    return slices % ROWS == 0u ? slot_of_run(slice) + row * slot_of_run(slices)
                               : slot_of_run(run_in_row(row));
}

void load_tile(uint tile) {
    uint end = (tile + 1u) * TILE;
    if (moves_as_quads(end, INPUT_WORDS, FLAG_QUAD_INPUT)) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            tile_runs[row] = load_run_as_quads(first_in_row(tile, row));
        }
    } else {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            tile_runs[row] = load_run_as_words(first_in_row(tile, row));
        }
    }

    tile_heads = 0u;
    if (LAYOUT == LAYOUT_HEAD_FLAGS && moves_as_quads(end, 1u, FLAG_QUAD_HEADS)) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            tile_heads |= heads_from_quad(first_in_row(tile, row)) << (row * RUN);
        }
    } else if (may_have_heads(tile * tile_length(), tile_length())) {
        [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
            tile_heads |= heads_of_run(first_in_row(tile, row)) << (row * RUN);
        }
    }
}

void scan_runs(uint tile) {
    uint rows = 0u;
    [[unroll]] for (uint row = 0u; row < ROWS; ++row) {
        uint first = first_in_row(tile, row);
        Value running = element_of(tile_runs[row], first, 0u);
        [[unroll]] for (uint e = 1u; e < RUN; ++e) {
            run_partials[row * RUN + e - 1u] = running;
            running = continue_with(running, element_of(tile_runs[row], first, e),
                                    is_head(heads_in_row(row), e));
        }
        put_slot(in_own_column(slot_in_row(row)), running);
        rows |= min(heads_in_row(row), 1u) << (row % 32u);
    }
    if (SEGMENTED) {
        rows_with_heads[thread] = rows;
    }
    barrier();
}

// Bit i: run i of this thread's strip holds a head.
uint strip_heads;

uint strip_slot(uint i) {
    return in_own_column(slice * (ROWS + 1u) + i);
}

// Gives the tile's aggregate.
Item reduce_held_tile(uint tile) {
    scan_runs(tile);
    strip_heads = 0u;
    if (may_have_heads(tile * tile_length(), tile_length())) {
        [[unroll]] for (uint i = 0u; i < ROWS; ++i) {
            uint run = slice * ROWS + i;
            uint loader = in_own_column(run & (slices - 1u));
            strip_heads |= (rows_with_heads[loader] >> (run >> findLSB(slices)) & 1u) << i;
        }
    }
    Value strip = get_slot(strip_slot(0u));
    [[unroll]] for (uint i = 1u; i < ROWS; ++i) {
        strip = continue_with(strip, get_slot(strip_slot(i)), is_head(strip_heads, i));
    }
    uint first_head = strip_heads != 0u ? slice * ROWS + uint(findLSB(strip_heads)) : NO_HEAD;
    Item aggregate;
    workgroup_scan(Item(strip, first_head), strip_prefix, aggregate);
    return aggregate;
}

// Replaces each run's total with what precedes the run in the tile.
void distribute_prefixes(Item aggregate) {
    Item in_strip = nothing();
    [[unroll]] for (uint i = 0u; i < ROWS; ++i) {
        Item run = Item(get_slot(strip_slot(i)), is_head(strip_heads, i) ? 0u : NO_HEAD);
        put_slot(strip_slot(i), join(strip_prefix, in_strip).value);
        in_strip = join(in_strip, run);
    }
    if (slice != 0u) {
        put_slot(strip_slot(0u) - (1u << column_bits), strip_prefix.value);
    }
    if (slice == slices - 1u) {
        put_slot(strip_slot(ROWS), aggregate.value);
    }
    barrier();
}

Value before_run(uint row) {
    return get_slot(in_own_column(slot_in_row(row)));
}

Value through_run(uint row) {
    return get_slot(in_own_column(slot_in_row(row) + 1u));
}
