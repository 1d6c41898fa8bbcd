# The core's sources and kernels, in parts. A static host links the parts that it calls, and
# UPSWEEP_ONLY and the bundle take only those that they name.
#
# upsweep_part(<part> [NEEDS <part>...] [KERNELS <variant>...] [SOURCES <file>...] [C_API <file>])
# A variant of shaders/catalog.cmake may be given as the start of its name, and a `*`.

# What a host may name.
set(public_parts
    counters scan_32 scan_64 scan reduce compact key_runs histogram sort top_k dispatch_size)

upsweep_part(counters NEEDS scan_class KERNELS scan.w2)
upsweep_part(scan_32 NEEDS scan_class head_marks KERNELS scan.w1*)
upsweep_part(scan_64 NEEDS counters head_marks KERNELS scan.w2*)
upsweep_part(scan NEEDS scan_32 scan_64 views KERNELS scan.* lines.* column_walk.*
    SOURCES ops/scan/column_walk.cpp ops/scan/lines.cpp ops/scan/views.cpp)
upsweep_part(reduce NEEDS line_reduction paths KERNELS reduce.*
    SOURCES ops/reduce/flat.cpp ops/reduce/reduce.cpp ops/reduce/segments.cpp
    C_API reduce.cpp)
upsweep_part(compact NEEDS compaction SOURCES ops/compact/compact.cpp
    C_API compact.cpp)
upsweep_part(key_runs NEEDS compaction SOURCES ops/key_runs/key_runs.cpp
    C_API key_runs.cpp)
upsweep_part(histogram NEEDS contiguous_scan paths KERNELS histogram.* scan.w1*
    SOURCES ops/histogram/counting.cpp ops/histogram/histogram.cpp
    C_API histogram.cpp)
upsweep_part(sort NEEDS sorting SOURCES ops/sort/sort.cpp
    C_API sort.cpp)
upsweep_part(top_k NEEDS sorting line_reduction KERNELS top_k_select
    SOURCES ops/top_k/first_key.cpp ops/top_k/selection.cpp ops/top_k/top_k.cpp
    C_API top_k.cpp)
upsweep_part(dispatch_size KERNELS dispatch_size SOURCES ops/dispatch_size/dispatch_size.cpp
    C_API dispatch_size.cpp)

upsweep_part(scan_class NEEDS contiguous_scan
    SOURCES ops/scan/planner.cpp ops/scan/plans.cpp ops/scan/scan.cpp)
upsweep_part(contiguous_scan NEEDS tiles
    SOURCES ops/scan/contiguous.cpp ops/scan/heads.cpp ops/scan/jobs.cpp)
upsweep_part(head_marks NEEDS paths KERNELS mark_heads SOURCES ops/scan/marks.cpp)
upsweep_part(line_reduction NEEDS views paths KERNELS reduce_lines.*
    SOURCES ops/reduce/line_kernel.cpp ops/reduce/line_view.cpp ops/reduce/lines.cpp
        ops/reduce/sizes.cpp)
upsweep_part(compaction NEEDS paths KERNELS compact.* SOURCES ops/compact/compaction.cpp)
upsweep_part(sorting NEEDS views paths KERNELS sort_*
    SOURCES ops/sort/job.cpp ops/sort/line_tiles.cpp ops/sort/long_sort.cpp
        ops/sort/radix_passes.cpp ops/sort/short_sort.cpp)
upsweep_part(custom SOURCES kernel/custom_element.cpp)
upsweep_part(views SOURCES ops/boxes.cpp ops/fold.cpp ops/view.cpp)

# All but the path of one workgroup, and the small kernels that stage ranges in the scratch.
upsweep_part(paths NEEDS tiles custom KERNELS prepare copy
    SOURCES tile/large_paths.cpp tile/multi_pass.cpp tile/one_workgroup_lines.cpp
        tile/single_pass.cpp tile/staging.cpp tile/staging_kernels.cpp tile/stateless.cpp)
upsweep_part(tiles
    SOURCES tile/fitting.cpp tile/grid.cpp tile/one_workgroup.cpp tile/path_choice.cpp
        tile/piece.cpp tile/pieces.cpp tile/planner.cpp tile/strategy.cpp)

# Every build has these.
set(common_parts device planning left_out)
upsweep_part(device
    SOURCES compute.cpp device.cpp drivers/compiling.cpp drivers/faults.cpp drivers/identity.cpp
        drivers/remedies.cpp errors.cpp)
upsweep_part(planning
    SOURCES kernel/bindings.cpp kernel/built_kernel.cpp kernel/custom_use.cpp kernel/element.cpp
        kernel/factory.cpp kernel/unpack.cpp ops/argument_checks.cpp ops/custom_checks.cpp
        tuning/adreno.cpp tuning/amd.cpp tuning/choice.cpp tuning/cpu.cpp tuning/intel.cpp
        tuning/mali.cpp tuning/nvidia.cpp tuning/powervr.cpp)
upsweep_part(left_out SOURCES ops/left_out.cpp
    C_API left_out.cpp)
