"""Markdown tables of a run: the manual's short ones, and those of all its rows."""

import sys
from statistics import median
from typing import Callable, Iterator, Optional

from .cases import BY_OPERATION, FAMILY_LABELS, FOR_EVERY_FAMILY, LARGEST, ON_EVERY_API, Case
from .runs import API_NAMES, OWN, Row, Run


def table(heading: list[str], lines: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(heading) - 1)
    return "".join(f"| {' | '.join(line)} |\n" for line in [heading, rule, *lines])


def count(number: int) -> str:
    return f"2^{number.bit_length() - 1}" if number.bit_count() == 1 else f"{number:,}"


def marked(figure: str, row: Row) -> str:
    return figure if row.steady else f"{figure} (unsteady)"


def time(row: Row) -> str:
    return marked(f"{row.microseconds:,.1f}", row)


def present(run: Run, cases: list[Case]) -> Iterator[tuple[Case, Row]]:
    for case in cases:
        if row := run.find(case.row):
            yield case, row
        else:
            print(f"left out, since the run lacks it: {case.row}", file=sys.stderr)


def comparisons(run: Run, case: Case, row: Row) -> str:
    ratios = {"copy": row.copy_ratio, "CUB": row.cub_ratio}
    if case.baseline and (baseline := run.find(case.baseline.row)):
        ratios[case.baseline.label] = row.microseconds / baseline.microseconds
    return ", ".join(f"{ratio:.2f} × {name}" for name, ratio in ratios.items() if ratio)


def operation_table(run: Run, cases: list[Case]) -> str:
    return table(["Case", "Elements", "µs", "Against"],
                 [[case.label, count(row.elements), time(row), comparisons(run, case, row)]
                  for case, row in present(run, cases)])


def by_api(run: Run, name: str, cell: Callable[[Row], str]) -> list[str]:
    return [cell(row) if (row := run.find(name, api)) else "not run" for api in run.apis]


def api_headings(run: Run, unit: str) -> list[str]:
    return [f"{API_NAMES[api]}, {unit}" for api in run.apis]


def api_table(run: Run) -> str:
    return table(["Case", "Elements", *api_headings(run, "µs")],
                 [[case.label, count(row.elements), *by_api(run, case.row, time)]
                  for case, row in present(run, ON_EVERY_API)])


def family_table(run: Run) -> str:
    def cell(part: Run, case: Case) -> str:
        row = part.find(case.row, run.apis[0])
        if row is None or row.cub_ratio is None:
            return "not run"
        return marked(f"{row.cub_ratio:.2f}", row)

    return table(["Tuning row, × CUB", *(case.label for case in FOR_EVERY_FAMILY)],
                 [[FAMILY_LABELS.get(part.tuned_as, part.tuned_as),
                   *(cell(part, case) for case in FOR_EVERY_FAMILY)]
                  for part in run.of_each_family()])


def sweep_table(run: Run) -> str:
    def line(operation: str, ratios: dict[str, float]) -> list[str]:
        worst = max(ratios, key=ratios.__getitem__)
        return [f"`{operation}`", str(len(ratios)), f"{median(ratios.values()):.2f}",
                f"{ratios[worst]:.2f}", count(int(worst))]

    return table(["Row", "Sizes", "Median, × CUB", "Worst, × CUB", "Worst at"],
                 [line(*swept) for swept in run.sweep.items()])


def scratch_table(rows: list[tuple[str, Row]]) -> str:
    return table(["Row", "Words", "Scratch, bytes", "Of the input"],
                 [[label, count(row.words), f"{row.scratch_bytes:,}",
                   f"{row.scratch_bytes / (4 * row.words):.2%}"] for label, row in rows])


def recording_table(run: Run) -> str:
    return table(["Row", "API", "CPU, µs", "Allocations"],
                 [[f"`{row.family}`", API_NAMES[row.api], f"{row.microseconds:.2f}",
                   f"{row.allocations:.3g}"] for row in run.rows if row.allocations is not None])


def creation_table(run: Run) -> str:
    times = [{row["name"]: f"{row['milliseconds']:,.0f}" for row in device["creations"]}
             for device in run.devices]
    names = dict.fromkeys(name for by_name in times for name in by_name)
    return table(["Row", *api_headings(run, "ms")],
                 [[f"`{name}`", *(by_name.get(name, "not run") for by_name in times)]
                  for name in names])


def devices(run: Run) -> str:
    family = "" if run.tuned_as == OWN else f", as {run.tuned_as}"
    lines = [f"- {API_NAMES[device['api']]} {device['version']}: {device['name']}, "
             f"{device['driver']}{family}\n" for device in run.devices]
    if run.cub:
        lines.append(f"- CUB {run.cub['version']}: {run.cub['device']}\n")
    return "".join(lines)


def manual_table(run: Run, name: str) -> str:
    if name in BY_OPERATION:
        return operation_table(run, BY_OPERATION[name])
    if name == "scratch":
        return scratch_table([(case.label, row) for case, row in present(run, LARGEST)])
    others = {"devices": devices, "apis": api_table, "recording": recording_table,
              "creation": creation_table, "families": family_table, "sweep": sweep_table}
    if name not in others:
        raise ValueError(f"there is no table called {name}")
    return others[name](run)


def ratio_cell(value: Optional[float]) -> str:
    return "" if value is None else f"{value:.2f}"


def speed_table(run: Run, rows: list[Row]) -> str:
    def cells(row: Optional[Row]) -> list[str]:
        if row is None:
            return [""] * 3
        return [time(row), ratio_cell(row.copy_ratio), ratio_cell(row.cub_ratio)]

    heading = [cell for api in api_headings(run, "µs") for cell in (api, "× copy", "× CUB")]
    return table(["Row", "Words", *heading],
                 [[f"`{row.family}`", count(row.words),
                   *(cell for api in run.apis for cell in cells(run.find(name, api)))]
                  for name, row in {row.name: row for row in rows}.items()])


def whole_run(run: Run) -> str:
    timed = sorted((row for row in run.rows if row.allocations is None),
                   key=lambda row: (row.family, row.words))
    largest = {f"`{row.family}`": row for row in timed if row.api == run.apis[0]}
    tables = [speed_table(run, timed), scratch_table(list(largest.items())), recording_table(run),
              creation_table(run), sweep_table(run)]
    return "\n".join([devices(run), *(text for text in tables if text.count("\n") > 2)])
