# Every variant of the library's kernels. A variant is a file and some integer macros.
#
# upsweep_kernel(<name> <file> [SWITCHES ...] [ELEMENTS ...] [FAULTS [<element>...]] [DEFINES ...])
#   SWITCHES  It is compiled with and without each of these.
#   ELEMENTS  It is compiled for each; w1 defines ELEMENT_W1. Each user's operator is `custom`.
#   FAULTS    Tests get it with FAULTS=1 too, for these elements.
#   DEFINES   Further macros, as NAME=1.
# A variant's name is <name>[.<element>][.<switch>...].

# Every variant has these macros, in capitals, as 0 or 1.
set(switches subgroups vectors)
set(operators w1 w2 w4 f64 affine2d custom)

upsweep_kernel(scan kernels/scan.comp SWITCHES ${switches} ELEMENTS ${operators} FAULTS w1 w2)
upsweep_kernel(reduce kernels/reduce.comp
    SWITCHES ${switches} ELEMENTS ${operators} keep FAULTS w1 keep)
upsweep_kernel(columns kernels/columns.comp ELEMENTS ${operators})
upsweep_kernel(compact kernels/compact.comp SWITCHES ${switches} ELEMENTS keep FAULTS keep)
upsweep_kernel(sort_scatter kernels/sort_scatter.comp SWITCHES subgroups FAULTS)
upsweep_kernel(sort_count kernels/sort_count.comp)
upsweep_kernel(prepare kernels/prepare.comp)
upsweep_kernel(copy kernels/copy.comp)
