# Every variant of the library's kernels. A variant is a file and some integer macros.
#
# upsweep_kernel(<name> <file> [SWITCHES ...] [ELEMENTS ...] [FAULTS [<element>...]] [DEFINES ...])
#   SWITCHES  It is compiled with and without each of these.
#   ELEMENTS  It is compiled for each; w1 defines ELEMENT_W1. Each user's operator is `custom`.
#   FAULTS    Tests get it with FAULTS=1 too, for these elements.
#   DEFINES   Further macros, as NAME=1.
# A variant's name is <name>[.<element>][.<switch>...].

# Every variant has these macros, in capitals, as 0 or 1.
set(switches subgroups)
set(operators w1 w2 w4 f64 affine2d custom)

upsweep_kernel(scan ops/scan/scan.comp SWITCHES subgroups ELEMENTS ${operators} FAULTS w1 w2)
upsweep_kernel(lines ops/scan/scan.comp ELEMENTS ${operators} FAULTS w1 w2 DEFINES HAS_COLUMNS=1)
upsweep_kernel(column_walk ops/scan/column_walk.comp ELEMENTS ${operators})
upsweep_kernel(mark_heads ops/scan/mark_heads.comp)
upsweep_kernel(reduce ops/reduce/reduce.comp ELEMENTS ${operators})
upsweep_kernel(reduce_lines ops/reduce_lines/reduce_lines.comp ELEMENTS ${operators})
upsweep_kernel(compact ops/compact/compact.comp SWITCHES subgroups ELEMENTS keep FAULTS keep)
upsweep_kernel(histogram ops/histogram/histogram.comp ELEMENTS w1 w2)
upsweep_kernel(dispatch_size ops/dispatch_size/dispatch_size.comp)
upsweep_kernel(sort_scatter ops/sort/scatter.comp SWITCHES subgroups FAULTS)
upsweep_kernel(sort_count ops/sort/count.comp)
upsweep_kernel(sort_sum ops/sort/sum.comp)
upsweep_kernel(sort_move ops/sort/move.comp)
upsweep_kernel(sort_survey ops/sort/survey.comp)
upsweep_kernel(sort_merge ops/sort/merge.comp)
upsweep_kernel(sort_block_radix ops/sort/block_radix.comp DEFINES ONLY_ATOMIC_RANKS=1)
upsweep_kernel(top_k_select ops/top_k/select.comp)
upsweep_kernel(prepare ops/staging/prepare.comp)
upsweep_kernel(copy ops/staging/copy.comp)
