#!/usr/bin/python3
"""Print the Markdown tables of `upsweep bench --json`, and draw its chart."""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import matplotlib  # type: ignore
from matplotlib.figure import Figure  # type: ignore

API_NAMES = {"vulkan": "Vulkan", "gl": "OpenGL", "gles": "OpenGL ES"}
CHARTED_FAMILY = "scan-u32"
# Mid tones on a transparent ground, for both light and dark pages.
INK, BLUE, ORANGE, GREEN = "#7d8590", "#2f81f7", "#db6d28", "#2ea043"


@dataclass(frozen=True)
class Row:
    api: str
    family: str
    words: int
    microseconds: float
    copy_microseconds: Optional[float]
    copy_ratio: Optional[float]
    cub_microseconds: Optional[float]
    cub_ratio: Optional[float]
    steady: bool
    scratch_bytes: int
    allocations: Optional[float]

    @property
    def power(self) -> int:
        return self.words.bit_length() - 1


def read_rows(report: dict[str, Any]) -> list[Row]:
    """Refuse a run with a failed row: its figures are not for publishing."""
    rows = []
    for device in report["devices"]:
        for row in device["rows"] + device.get("creations", []):
            if row["status"] == "failed":
                raise ValueError(
                    f"{device['api']}/{row['name']}: {row['reason']}")
        for row in device["rows"]:
            if row["status"] == "ok":
                fields = {"api": device["api"], **row}
                rows.append(Row(*(fields[key] for key in Row.__annotations__)))
    return rows


def table(heading: list[str], lines: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(heading) - 1)
    return "".join(
        f"| {' | '.join(line)} |\n" for line in [heading, rule, *lines])


def ratio(value: Optional[float]) -> str:
    return "" if value is None else f"{value:.2f}"


def time_cells(row: Optional[Row]) -> list[str]:
    if row is None:
        return ["", "", ""]
    mark = "" if row.steady else " (unsteady)"
    return [f"{row.microseconds:,.1f}{mark}",
            ratio(row.copy_ratio), ratio(row.cub_ratio)]


def speed_table(rows: list[Row]) -> str:
    apis = list(dict.fromkeys(row.api for row in rows))
    by_case: dict[tuple[str, int], dict[str, Row]] = {}
    for row in sorted(rows, key=lambda row: (row.family, row.words)):
        by_case.setdefault((row.family, row.power), {})[row.api] = row
    heading = ["Row", "Words"]
    for api in apis:
        heading += [f"{API_NAMES[api]}, µs", "× copy", "× CUB"]
    lines = []
    for (family, power), by_api in by_case.items():
        cells = [cell for api in apis for cell in time_cells(by_api.get(api))]
        lines.append([f"`{family}`", f"2^{power}", *cells])
    return table(heading, lines)


def recording_table(rows: list[Row]) -> str:
    return table(
        ["Row", "API", "CPU, µs", "Allocations"],
        [[f"`{row.family}`", API_NAMES[row.api], f"{row.microseconds:.2f}",
          f"{row.allocations:.3g}"] for row in rows])


def scratch_table(rows: list[Row]) -> str:
    """Each family at its largest size, on the first API."""
    largest = {row.family: row for row in sorted(rows, key=lambda r: r.words)
               if row.api == rows[0].api}
    return table(
        ["Row", "Words", "Scratch, bytes", "Of the input"],
        [[f"`{family}`", f"2^{row.power}", f"{row.scratch_bytes:,}",
          f"{row.scratch_bytes / (4 * row.words):.2%}"]
         for family, row in sorted(largest.items())])


def creation_table(devices: list[dict[str, Any]]) -> str:
    times = [{row["name"]: f"{row['milliseconds']:,.0f}"
              for row in device["creations"]} for device in devices]
    names = dict.fromkeys(name for by_name in times for name in by_name)
    return table(
        ["Row", *(f"{API_NAMES[device['api']]}, ms" for device in devices)],
        [[f"`{name}`", *(by_name.get(name, "") for by_name in times)]
         for name in names])


def markdown(report: dict[str, Any], rows: list[Row]) -> str:
    devices = "".join(
        f"- {API_NAMES[device['api']]} {device['version']}: {device['name']}, "
        f"{device['driver']}\n" for device in report["devices"])
    if cub := report["cub"]:
        devices += f"- CUB {cub['version']}: {cub['device']}\n"
    timed = [row for row in rows if row.allocations is None]
    recorded = [row for row in rows if row.allocations is not None]
    parts = [devices]
    if timed:
        parts += [speed_table(timed), scratch_table(timed)]
    if recorded:
        parts.append(recording_table(recorded))
    if created := [one for one in report["devices"] if one.get("creations")]:
        parts.append(creation_table(created))
    return "\n".join(parts)


def plot(axes: Any, rows: list[Row], time: str, **style: Any) -> None:
    points = [(row.power, row.words / getattr(row, time) / 1000)
              for row in rows if getattr(row, time)]
    if points:
        axes.plot(*zip(*points), **style)


def draw_chart(rows: list[Row], device: str, path: Path) -> None:
    scans = [row for row in rows if row.family == CHARTED_FAMILY]
    if not scans:
        raise ValueError(f"the chart needs {CHARTED_FAMILY} rows")
    first = [row for row in scans if row.api == scans[0].api]
    matplotlib.rcParams.update({
        "svg.fonttype": "none", "svg.hashsalt": "upsweep", "font.size": 10,
        "text.color": INK, "axes.labelcolor": INK, "axes.edgecolor": INK,
        "xtick.color": INK, "ytick.color": INK,
        "axes.spines.top": False, "axes.spines.right": False})
    figure = Figure(figsize=(7, 3.4), layout="tight")
    axes = figure.subplots()
    plot(axes, first, "copy_microseconds", color=INK, linestyle=":",
         label=f"Copy kernel, {API_NAMES[first[0].api]}")
    for api, color in (("vulkan", BLUE), ("gl", ORANGE)):
        plot(axes, [row for row in scans if row.api == api], "microseconds",
             color=color, linewidth=2, label=f"upsweep, {API_NAMES[api]}")
    plot(axes, first, "cub_microseconds", color=GREEN, linewidth=2,
         linestyle="--", label="CUB")
    powers = [row.power for row in first if row.power % 2 == 0]
    superscript = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
    axes.set_xticks(powers, ["2" + str(p).translate(superscript)
                             for p in powers])
    axes.set(title=f"Exclusive u32 sum on {device}", xlabel="Elements",
             ylabel="Billion elements per second", ylim=(0, None))
    axes.grid(axis="y", color=INK, alpha=0.25)
    axes.legend(frameon=False, loc="upper left")
    figure.savefig(path, transparent=True, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    parser.add_argument("--chart", type=Path, metavar="FILE.svg")
    arguments = parser.parse_args()
    try:
        report = json.loads(arguments.json.read_bytes())
        rows = read_rows(report)
        if arguments.chart:
            draw_chart(rows, report["devices"][0]["name"], arguments.chart)
        print(markdown(report, rows), end="")
    except (OSError, ValueError) as error:
        sys.exit(f"{arguments.json}: {error}")
    except (KeyError, TypeError) as error:
        sys.exit(f"{arguments.json}: not a benchmark report: {error!r}")


if __name__ == "__main__":
    main()
