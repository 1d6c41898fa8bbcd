// The scan of one tile.
#ifndef UPSWEEP_OPS_SCAN_TILE_GLSL
#define UPSWEEP_OPS_SCAN_TILE_GLSL

#include "ops/scan/run_results.glsl"
#include "prefix/pass.glsl"

// The kernel defines these.
Sequence source_of(const Chain chain);
Sequence target_of(const Chain chain);
uvec2 heads_of_runs(const OwnRuns own);

Value process_tile(const Chain chain, const uint tile, const uint turn, const Value carried) {
    Team team = chain.team;
    Bounds bounds = Bounds(chain.bounds.begin, has_line(chain) ? chain.bounds.end : 0u);
    Sequence source = source_of(chain);
    OwnRuns own = own_runs_of(team, tile * tile_length(chain), bounds);

    open_tile(chain, tile);
    load_runs(source, own);
    own.heads = heads_of_runs(own);
    Value known = known_prefix(chain, tile, turn, carried);
    RunScan scan = reduce_runs(team, offer_run_totals(team, source, bounds, own));
    announce_tile(chain, tile, scan.parts.total);
    spread_prefixes(team, scan);
    Value prefix = link_tile(chain, tile, scan.parts.total, known);
    store_runs(team, source, target_of(chain), bounds, own, base_of_runs(scan, prefix));
    return extend(prefix, scan.parts.total);
}

#endif
