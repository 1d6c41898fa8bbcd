// Where a scan's elements lie: side by side, or along the lines of a view. Each layout defines the
// functions of prefix/operation.glsl, and these:
//
//   Bounds find_input()                    once, at the kernel's start
//   Sequence input_sequence(), output_sequence()
//   void write_total(Value total)          all threads call it together
#ifndef UPSWEEP_OPS_SCAN_LAYOUT_GLSL
#define UPSWEEP_OPS_SCAN_LAYOUT_GLSL

#ifdef HAS_COLUMNS
#include "ops/scan/lines_layout.glsl"
#else
#include "ops/scan/flat_layout.glsl"
#endif

#endif
