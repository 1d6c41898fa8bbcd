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


def shapes(label: str, family: str, *extents: str) -> list[Case]:
    return [Case(f"{label}, {shape.replace('x', ' × ')}", f"{family}-{shape}") for shape in extents]


BY_OPERATION = {
    "scan": [
        Case("u32", "scan-u32/2^16"),
        Case("u32", "scan-u32/8294400"),
        Case("u32", "scan-u32/2^28"),
        Case("u32, multi-pass", "scan-multi-pass/2^26"),
        Case("u32, both offsets 4 bytes", "scan-unaligned/2^26"),
        Case("u32, head flags", "scan-segmented/2^26"),
        Case("u32, by offsets, segments of 1,000", "scan-even1000/2^24",
             Case("flat", "scan-u32/2^24")),
        Case("f32, reproducible", "scan-reproducible/2^28"),
        Case("f32, monotone", "scan-monotone/2^26", Case("plain", "scan-f32/2^26")),
        Case("f32 max", "scan-f32-max/2^26", Case("i32", "scan-i32-max/2^26")),
        Case("f16", "scan-f16/2^27"),
        Case("u8", "scan-u8/2^26"),
        Case("u8 into u32", "scan-u8-to-u32/2^26"),
        Case("u64 counters", "scan-counters/2^12"),
        Case("u64 counters", "scan-counters/2^26"),
        Case("uvec4", "scan-uvec4/2^28"),
        Case("2D affine", "scan-affine2d/2^28")],
    "tensor": [
        tensor("1 × [151936]", "1x151936-axis1", "151936"),
        tensor("64 × [151936]", "64x151936-axis1", "9723904"),
        tensor("[2160] × 3840", "2160x3840-axis0", "8294400"),
        tensor("1080 × [1920] × 3", "1080x1920x3-axis1", "6220800"),
        tensor("[5000000] × 3", "5000000x3-axis0", "15000000"),
        tensor("[700000] × 33", "700000x33-axis0", "23100000"),
        tensor("1000 × [700] × 33", "1000x700x33-axis1", "23100000"),
        tensor("8 × [4096] × 1023", "8x4096x1023-axis1", "33521664"),
        tensor("4000000 × [3] × 5", "4000000x3x5-axis1", "60000000"),
        Case("4320 × [7680], pitch 7744", "tensor-4320x7680-pitch7744-axis1",
             Case("dense", "tensor-4320x7680-axis1"))],
    "reduce": [
        Case("u32 sum", "reduce/2^16"),
        Case("u32 sum", "reduce/3000001"),
        Case("u32 sum", "reduce/2^28"),
        Case("u32 sum, segments of 1,000", "reduce-even1000/2^24"),
        Case("u32 sum, segments of 30,000", "reduce-even30000/2^24"),
        Case("u32 sum, skewed segments", "reduce-skewed8/2^24"),
        Case("u32 sum, 16 long segments and a million empty ones", "reduce-padded16/2^24",
             Case("even", "reduce-even16/2^24")),
        *shapes("f32 sum of rows", "reduce-f32", "64x151936", "16384x1024"),
        Case("f32 sum of columns, 4096 × 4096", "reduce-f32-4096x4096-axis0",
             Case("flat", "reduce-f32/2^24")),
        Case("Argmax", "argmax/300007"),
        Case("Argmax", "argmax/3000001"),
        Case("Argmax", "argmax/2^24"),
        *shapes("Argmax of rows", "argmax", "1x151936", "64x151936")],
    "compact": [
        Case("Compact, keeping half", "compact/2^16"),
        Case("Compact, keeping half", "compact/3000001"),
        Case("Compact, keeping half", "compact/2^24"),
        Case("Compact, keeping half", "compact/2^28"),
        Case("Compact of u64, keeping half", "compact-u64/2^26"),
        Case("Runs of about 2 keys", "runs-length2/2^24"),
        Case("Runs of about 1,000 keys", "runs-length1000/2^24")],
    "histogram": [
        Case("u32, uniform", "histogram/2^16"),
        Case("u32, uniform", "histogram/2^24"),
        Case("u32, all equal", "histogram-equal/2^24"),
        Case("u32, uniform", "histogram/2^28"),
        Case("u32, all equal", "histogram-equal/2^28"),
        Case("u8, uniform", "histogram-u8/2^22"),
        Case("u8, all equal", "histogram-u8-equal/2^22"),
        Case("u8, uniform", "histogram-u8/2^26"),
        Case("u8, all equal", "histogram-u8-equal/2^26"),
        Case("u32, uniform, 4,096 bins", "histogram-bins4096/2^24"),
        Case("u32, uniform, 65,536 bins", "histogram-bins65536/2^24"),
        Case("u32, all equal, 65,536 bins", "histogram-bins65536-equal/2^24")],
    "custom": [
        Case("Scan with `load` and `store`", "scan-load-store/2^26",
             Case("built-in", "scan-u32/2^26")),
        Case("Reduce with `load`", "reduce-load/2^26", Case("built-in", "reduce/2^26")),
        Case("Histogram with `key`", "histogram-key/2^24", Case("built-in", "histogram/2^24")),
        Case("Culling spheres with `keep`", "cull-keep/2^26",
             Case("flags and a compaction", "cull-flags/2^26"))],
    "sort": [
        Case("u32 keys", "sort-keys/2^24"),
        Case("u32 keys", "sort-keys/2^28"),
        Case("u32 pairs", "sort-pairs/100"),
        Case("u32 pairs", "sort-pairs/2000"),
        Case("u32 pairs", "sort-pairs/3000"),
        Case("u32 pairs", "sort-pairs/2^24"),
        Case("u32 keys, 4 words of payload", "sort-payload4/2^24"),
        Case("u64 keys and indices", "argsort-u64/2^25"),
        Case("u32 pairs, segments of 64", "sort-pairs-even64/2^24"),
        Case("u32 pairs, segments of 1,000", "sort-pairs-even1000/2^24"),
        Case("u32 pairs, segments of 5,000", "sort-pairs-even5000/2^24"),
        Case("u32 pairs, skewed segments", "sort-pairs-skewed8/2^24"),
        *shapes("f32 argsort", "argsort", "1x4096", "1x128256", "4096x128", "64x151936")],
    "top-k": [
        Case("Top 1, 64 × 151936", "top1-64x151936", Case("argmax", "argmax-64x151936")),
        *shapes("Top 40", "top40", "1x151936", "64x151936"),
        *shapes("Top 8", "top8", "4096x128"),
        *shapes("Top 32", "top32", "16384x1024"),
        Case("Top 1,024", "top1024/2^24")],
}

ON_EVERY_API = [
    Case("u32 scan", "scan-u32/2^16"),
    Case("u32 scan", "scan-u32/2^26"),
    Case("Reduce", "reduce/2^24"),
    Case("Compact", "compact/2^24"),
    Case("Sort of pairs", "sort-pairs/2^24")]

FOR_EVERY_FAMILY = [
    Case("Scan, 2^20", "scan-u32/2^20"),
    Case("Scan, 2^26", "scan-u32/2^26"),
    Case("Reduce, 2^24", "reduce/2^24"),
    Case("Compact, 2^24", "compact/2^24"),
    Case("Sort keys, 2^24", "sort-keys/2^24"),
    Case("Sort pairs, 10^6", "sort-pairs/1000000"),
    Case("Sort pairs, 2^24", "sort-pairs/2^24")]

FAMILY_LABELS = {
    "own": "The device's own", "h100": "H100", "nvidia": "Other NVIDIA", "tegra": "Tegra",
    "amd": "AMD",
    "intel": "Intel", "mali": "Mali", "midgard": "Mali-T", "adreno": "Adreno", "apple": "Apple",
    "xclipse": "Xclipse", "powervr": "PowerVR", "cpu": "CPU driver", "unknown": "Unknown"}

LARGEST = [
    Case("u32 scan", "scan-u32/2^28"),
    Case("uvec4 scan", "scan-uvec4/2^28"),
    Case("Reduce", "reduce/2^28"),
    Case("Reduce by segment", "reduce-even1000/2^24"),
    Case("Argmax", "argmax/2^24"),
    Case("Compact", "compact/2^28"),
    Case("Runs", "runs-length1000/2^24"),
    Case("Sort of keys", "sort-keys/2^28"),
    Case("Sort of pairs", "sort-pairs/2^28"),
    Case("Sort by segment", "sort-pairs-even1000/2^24")]
