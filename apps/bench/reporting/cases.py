"""The rows that the manual shows, and what it calls them."""

from dataclasses import dataclass
from typing import Optional


@dataclass(frozen=True)
class Case:
    label: str
    row: str
    # A row to compare it with, apart from the copy and CUB.
    baseline: Optional["Case"] = None


def tensor(label: str, name: str, items: str) -> Case:
    return Case(label, f"tensor-{name}", Case("flat", f"scan-f32/{items}"))


# These are timed with each family's tuning row, and stand in no table of an operation.
HEADLINE = [
    Case("Scan", "scan-u32/2^20"),
    Case("Scan", "scan-u32/2^26"),
    Case("Reduce", "reduce/2^24"),
    Case("Compact", "compact/2^24"),
    Case("Sort keys", "sort-keys/2^24"),
    Case("Sort pairs", "sort-pairs/1000000"),
    Case("Sort pairs", "sort-pairs/2^24")]

# In the order of the headline's columns.
FAMILY_LABELS = {
    "own": "Own", "h100": "H100", "nvidia": "Other NVIDIA", "tegra": "Tegra", "amd": "AMD",
    "apple": "Apple", "intel": "Intel", "adreno": "Adreno", "mali": "Mali", "midgard": "Mali-T",
    "xclipse": "Xclipse", "powervr": "PowerVR", "cpu": "CPU driver", "unknown": "Unknown"}

BY_OPERATION = {
    "scan": [
        Case("u32", "scan-u32/2^16"),
        Case("u32", "scan-u32/2^28"),
        Case("u32, in place", "scan-in-place/2^16"),
        Case("u32, multi-pass", "scan-multi-pass/2^26"),
        Case("u32, head flags", "scan-segmented/2^26"),
        Case("f32, reproducible", "scan-reproducible/2^16"),
        Case("f32, reproducible", "scan-reproducible/2^28"),
        Case("u8", "scan-u8/2^26"),
        Case("u64 counters", "scan-counters/2^12"),
        Case("uvec4", "scan-uvec4/2^28")],
    "tensor": [
        tensor("64×[151936]", "64x151936-axis1", "9723904"),
        tensor("[2160]×3840", "2160x3840-axis0", "8294400"),
        tensor("8×[4096]×1023", "8x4096x1023-axis1", "33521664")],
    "reduce": [
        Case("u32 sum", "reduce/2^28"),
        Case("Segments of 1,000", "reduce-even1000/2^24"),
        Case("Segments of 30,000", "reduce-even30000/2^24"),
        Case("Skewed segments", "reduce-skewed8/2^24"),
        Case("f32 rows, 64×151936", "reduce-f32-64x151936"),
        Case("Argmax", "argmax/300007"),
        Case("Argmax", "argmax/2^26")],
    "compact": [
        Case("Compact u32", "compact/2^28"),
        Case("Compact u64", "compact-u64/2^26"),
        Case("Runs of about 2", "runs-length2/2^24"),
        Case("Histogram, u32", "histogram/2^24"),
        Case("Histogram, equal u32", "histogram-equal/2^24"),
        Case("Histogram, u8", "histogram-u8/2^26"),
        Case("Histogram, 65,536 bins", "histogram-bins65536/2^24")],
    "sort": [
        Case("u32 keys", "sort-keys/2^28"),
        Case("u32 pairs", "sort-pairs/2000"),
        Case("u32 pairs", "sort-pairs/2^28"),
        Case("u64 argsort", "argsort-u64/2^25"),
        Case("Pairs, segments of 16", "sort-pairs-even16/2^24"),
        Case("Pairs, segments of 64", "sort-pairs-even64/2^24"),
        Case("Pairs, segments of 1,000", "sort-pairs-even1000/2^24"),
        Case("f32 argsort, 64×151936", "argsort-64x151936"),
        Case("f32 top 40, 64×151936", "top40-64x151936")],
    "custom": [
        Case("Scan, `load` and `store`", "scan-load-store/2^26",
             Case("built-in", "scan-u32/2^26")),
        Case("Reduce, `load`", "reduce-load/2^26", Case("built-in", "reduce/2^26")),
        Case("Culling, `keep`", "cull-keep/2^26", Case("flags", "cull-flags/2^26"))],
}

ON_EVERY_API = [
    Case("Scan", "scan-u32/2^16"),
    Case("Scan", "scan-u32/2^26"),
    Case("Reduce", "reduce/2^24"),
    Case("Compact", "compact/2^24"),
    Case("Sort pairs", "sort-pairs/2^24")]

CREATED = [
    Case("u32 scan", "create-scan-u32"),
    Case("Counters", "create-counters"),
    Case("Counters, one workgroup", "create-counters-one-workgroup"),
    Case("Monotone tensor scan", "create-tensor-monotone"),
    Case("Reduce", "create-reduce"),
    Case("Compact", "create-compact"),
    Case("Sort pairs", "create-sort-pairs")]

RECORDED = [
    Case("upsweep alone", "record-own"),
    Case("With backend and driver", "record-full")]

WITH_SCRATCH = [
    Case("Scan", "scan-u32/2^28"),
    Case("Reduce", "reduce/2^28"),
    Case("Compact", "compact/2^28"),
    Case("Sort keys", "sort-keys/2^28"),
    Case("Sort pairs", "sort-pairs/2^28")]
