// Defines `reduce_held_tile` and `distribute_prefixes`, after which each run's prefix is the value
// of `base_of_rows` and then `before_run`, unless the base's first head lies between them.

#if SUBGROUPS
#include "lib/tile_scan_lanes.glsl"
#else
#include "lib/tile_scan_shared.glsl"
#endif
