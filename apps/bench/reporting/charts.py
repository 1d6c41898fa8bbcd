"""The manual's charts."""

import math
from pathlib import Path
from typing import Any, Callable

import matplotlib  # type: ignore
from matplotlib.figure import Figure  # type: ignore

from .runs import API_NAMES, Row, Run

# Mid tones on a transparent ground, for both light and dark pages.
INK, BLUE, ORANGE, GREEN = "#7d8590", "#2f81f7", "#db6d28", "#2ea043"
STYLE = {"svg.fonttype": "none", "svg.hashsalt": "upsweep", "font.size": 10, "text.color": INK,
         "axes.labelcolor": INK, "axes.edgecolor": INK, "xtick.color": INK, "ytick.color": INK,
         "axes.spines.top": False, "axes.spines.right": False}
SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def plot(axes: Any, rows: list[Row], time: str, **style: Any) -> None:
    points = [(row.elements, row.elements / getattr(row, time) / 1000)
              for row in rows if getattr(row, time)]
    if points:
        axes.plot(*zip(*points), linewidth=2, **style)


def mark_other_families(axes: Any, run: Run, family: str, **style: Any) -> None:
    points = [(row.elements, row.elements / row.microseconds / 1000)
              for part in run.other_families() for row in part.family(family, run.apis[0])]
    if points:
        axes.plot(*zip(*points), linestyle="", marker="x", markersize=5, **style)


def setting(run: Run) -> str:
    return f"on {run.devices[0]['name']}, {run.tuning_row()} tuning row"


def needed_family(run: Run, family: str) -> list[Row]:
    if not (rows := run.family(family)):
        raise ValueError(f"the chart needs {family} rows")
    return rows


def label_sizes(axes: Any, least: int, most: int, step: int) -> None:
    powers = range(least.bit_length() // 2 * 2, most.bit_length(), step)
    axes.set_xscale("log", base=2)
    axes.set_xticks([2**power for power in powers],
                    ["2" + str(power).translate(SUPERSCRIPT) for power in powers])


def label_throughput(axes: Any, title: str, rows: list[Row]) -> None:
    label_sizes(axes, rows[0].elements, rows[-1].elements, step=2)
    axes.set_title(title, fontsize="medium")
    axes.set(xlabel="Elements", ylabel="Billion elements per second", ylim=(0, None))
    axes.grid(axis="y", color=INK, alpha=0.25)
    axes.legend(frameon=False, loc="upper left")


def scan(figure: Any, run: Run) -> None:
    axes = figure.subplots()
    rows = needed_family(run, "scan-u32")
    plot(axes, rows, "copy_microseconds", color=INK, linestyle=":",
         label=f"Copy kernel, {API_NAMES[run.apis[0]]}")
    for api, color in (("vulkan", BLUE), ("gl", ORANGE)):
        plot(axes, run.family("scan-u32", api), "microseconds", color=color,
             label=f"upsweep, {API_NAMES[api]}")
    plot(axes, rows, "cub_microseconds", color=GREEN, linestyle="--", label="CUB")
    mark_other_families(axes, run, "scan-u32", color=BLUE,
                        label=f"Other families' rows, {API_NAMES[run.apis[0]]}")
    label_throughput(axes, f"Exclusive u32 sum {setting(run)}", rows)


def sort(figure: Any, run: Run) -> None:
    axes = figure.subplots()
    for items, color in (("keys", BLUE), ("pairs", ORANGE)):
        rows = needed_family(run, f"sort-{items}")
        plot(axes, rows, "microseconds", color=color, label=f"upsweep, {items}")
        plot(axes, rows, "cub_microseconds", color=color, linestyle="--", label=f"CUB, {items}")
        mark_other_families(axes, run, f"sort-{items}", color=color,
                            label=f"Other families' rows, {items}")
    label_throughput(axes, f"u32 sort {setting(run)}", rows)


def sweep(figure: Any, run: Run) -> None:
    """A panel for each operation, since their lines would hide each other."""
    if not run.sweep:
        raise ValueError("the chart needs a run with --sweep")
    columns = min(len(run.sweep), 2)
    lines = math.ceil(len(run.sweep) / columns)
    figure.set_figheight(1 + 1.5 * lines)
    top = 1.1 * max(1, *(ratio for ratios in run.sweep.values() for ratio in ratios.values()))
    for place, (operation, ratios) in enumerate(run.sweep.items(), 1):
        axes = figure.add_subplot(lines, columns, place)
        sizes = [int(size) for size in ratios]
        axes.axhline(1, color=GREEN, linestyle="--", linewidth=1)
        axes.plot(sizes, list(ratios.values()), color=BLUE)
        label_sizes(axes, sizes[0], sizes[-1], step=4)
        axes.set_title(operation, fontsize="medium")
        axes.set_ylim(0, top)
    figure.suptitle(f"Against CUB {setting(run)}")
    figure.supxlabel("Elements", fontsize="medium")
    figure.supylabel("Time, where CUB's is 1", fontsize="medium")


CHARTS: dict[str, Callable[[Any, Run], None]] = {"scan": scan, "sort": sort, "sweep": sweep}


def draw(name: str, run: Run, path: Path) -> None:
    with matplotlib.rc_context(STYLE):
        figure = Figure(figsize=(7, 3.4), layout="tight")
        CHARTS[name](figure, run)
        figure.savefig(path, transparent=True, metadata={"Date": None})
