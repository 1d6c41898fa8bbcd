// The parameter that says how a workgroup scans its vectors' totals; see collective/tile_scan.glsl.
#ifndef UPSWEEP_INTERFACE_TILE_SCAN_H
#define UPSWEEP_INTERFACE_TILE_SCAN_H

#include "interface/language.h"

UPSWEEP_ENUM(TileAlgorithm)
UPSWEEP_CASE(TileAlgorithm, none, 0u)
UPSWEEP_CASE(TileAlgorithm, raking, 1u)
UPSWEEP_CASE(TileAlgorithm, shuffles, 2u)
// The aggregate is reduced first, and so known earlier. The operator must commute.
UPSWEEP_CASE(TileAlgorithm, reduction_then_shuffles, 3u)
UPSWEEP_END

UPSWEEP_PARAMETERS(TileScanParameters)
UPSWEEP_CHOICE_PARAMETER(33, tile_algorithm, TILE_ALGORITHM, TileAlgorithm)
UPSWEEP_END

#endif
