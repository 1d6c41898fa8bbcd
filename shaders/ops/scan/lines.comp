#version 450
#extension GL_GOOGLE_include_directive : require

// The scan of a view's lines. Each column of a tile has a line of its own.

#include "collective/share.glsl"
#include "ops/scan/line.glsl"
#include "ops/scan/tile.glsl"

uint chain_count(const Chain chain) {
    return ((constants.inner_columns * outer_lines() - 1u) >> chain.team.column_bits) + 1u;
}

uint line_in_chain(const Chain chain, const uint number) {
    uint column = (number << chain.team.column_bits) + column_in_tile(chain.team);
    if (WHOLE_VIEW || constants.inner_columns == view_extents().x) {
        return column;
    }
    uint outer = column >> chain.team.band_bits;
    return chain.team.column_in_band < view_extents().x
               ? outer * view_extents().x + chain.team.column_in_band
               : chain.lines;
}

Sequence source_of(const Chain chain) {
    return input_line(chain.line);
}

Sequence target_of(const Chain chain) {
    return output_line(chain.line);
}

bool is_flagged(const uint index) {
    return false;
}

uvec2 heads_of_runs(const OwnRuns own) {
    return uvec2(0u);
}

Item own_share(const Chain chain, Bounds bounds) {
    bounds.end = has_line(chain) ? bounds.end : bounds.begin;
    return headless(reduce_share(source_of(chain), bounds, chain.team.member, chain.team.size));
}

Value initial_value(const Chain chain) {
    return initial_of_line(min(chain.line, chain.lines - 1u));
}

void main() {
    Team team = WHOLE_VIEW ? team_of(0u) : team_of(constants.column_bits, constants.band_bits);
    run_pass(
        Chain(team, Bounds(0u, constants.line_length), offset_of(scratch_role), line_count(), 0u),
        Ends(constants.initial_from, constants.total_is, first_total()));
}
