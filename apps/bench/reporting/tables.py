"""Markdown tables of a run: the manual's short ones, and those of all its rows."""

import sys
from statistics import median
from typing import Iterator, Optional

from .cases import BY_OPERATION, CREATED, HEADLINE, ON_EVERY_API, RECORDED, WITH_SCRATCH, Case
from .runs import API_NAMES, OWN, Row, Run


def table(heading: list[str], lines: list[list[str]]) -> str:
    rule = ["---"] + ["---:"] * (len(heading) - 1)
    return "".join(f"| {' | '.join(line)} |\n" for line in [heading, rule, *lines])


def without_empty_columns(heading: list[str], lines: list[list[str]]) -> str:
    kept = [column for column in range(len(heading))
            if column == 0 or any(line[column] for line in lines)]
    heading, *lines = ([line[column] for column in kept] for line in [heading, *lines])
    return table(heading, lines)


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


def ratio_cell(value: Optional[float]) -> str:
    return "" if value is None else f"{value:.2f}"


def headline_table(run: Run) -> str:
    others = run.other_families()

    def line(case: Case, row: Row) -> list[str]:
        theirs = (part.find(case.row, row.api) for part in others)
        return [case.label, count(row.elements),
                f"{row.cub_microseconds:,.1f}" if row.cub_microseconds else "not run",
                f"**{time(row)}**", *(time(their) if their else "not run" for their in theirs)]

    return table(["Time, µs", "Elements", "CUB", f"{run.tuning_row()} row",
                  *(part.tuning_row() for part in others)],
                 [line(*found) for found in present(run, HEADLINE)])


def against_baseline(run: Run, case: Case, row: Row) -> str:
    if case.baseline and (baseline := run.find(case.baseline.row)):
        return f"{row.microseconds / baseline.microseconds:.2f} × {case.baseline.label}"
    return ""


def operation_table(run: Run, cases: list[Case]) -> str:
    return without_empty_columns(
        [f"{run.tuning_row()} row", "Elements", "µs", "× copy", "× CUB", "Against"],
        [[case.label, count(row.elements), time(row), ratio_cell(row.copy_ratio),
          ratio_cell(row.cub_ratio), against_baseline(run, case, row)]
         for case, row in present(run, cases)])


def api_headings(run: Run, unit: str) -> list[str]:
    return [f"{API_NAMES[api]}, {unit}" for api in run.apis]


def api_table(run: Run) -> str:
    """The other APIs' times, as multiples of the first one's."""
    def cell(first: Row, api: str) -> str:
        row = run.find(first.name, api)
        return marked(ratio_cell(row.microseconds / first.microseconds), row) if row else "not run"

    return table([f"{run.tuning_row()} row, × {API_NAMES[run.apis[0]]}", "Elements",
                  *(API_NAMES[api] for api in run.apis[1:])],
                 [[case.label, count(row.elements), *(cell(row, api) for api in run.apis[1:])]
                  for case, row in present(run, ON_EVERY_API)])


def sweep_table(run: Run) -> str:
    def line(operation: str, ratios: dict[str, float]) -> list[str]:
        worst = max(ratios, key=ratios.__getitem__)
        return [f"`{operation}`", f"{median(ratios.values()):.2f}", f"{ratios[worst]:.2f}",
                count(int(worst))]

    return table([f"{run.tuning_row()} row, × CUB", "Median", "Worst", "Worst at"],
                 [line(*swept) for swept in run.sweep.items()])


def scratch_table(run: Run, rows: list[tuple[str, Row]]) -> str:
    return table([f"{run.tuning_row()} row", "Words", "Scratch, bytes", "Of the input"],
                 [[label, count(row.words), f"{row.scratch_bytes:,}",
                   f"{row.scratch_bytes / (4 * row.words):.2%}"] for label, row in rows])


def recording_table(run: Run) -> str:
    lines = []
    for case in RECORDED:
        rows = [run.find(case.row, api) for api in run.apis]
        if allocations := [row.allocations or 0 for row in rows if row]:
            lines.append([case.label, *(f"{row.microseconds:.2f}" if row else "" for row in rows),
                          f"{max(allocations):.3g}"])
    return table([f"{run.tuning_row()} row", *api_headings(run, "µs"), "Allocations"], lines)


def creation_table(run: Run, cases: list[Case]) -> str:
    times = [{row["name"]: f"{row['milliseconds']:,.0f}" for row in device["creations"]}
             for device in run.devices]
    return without_empty_columns(
        [f"{run.tuning_row()} row", *api_headings(run, "ms")],
        [[case.label, *(by_name.get(case.row, "") for by_name in times)]
         for case in cases if any(case.row in by_name for by_name in times)])


def devices(run: Run) -> str:
    family = "" if run.tuned_as == OWN else f", as {run.tuned_as}"
    lines = [f"- {API_NAMES[device['api']]} {device['version']}: {device['name']}, "
             f"{device['driver']}{family}\n" for device in run.devices]
    if run.cub:
        lines.append(f"- CUB {run.cub['version']}: {run.cub['device']}\n")
    return "".join(lines)


def versions(run: Run) -> str:
    apis = ", ".join(f"{API_NAMES[device['api']]} {device['version']}" for device in run.devices)
    cub = f"; CUB {run.cub['version']}" if run.cub else ""
    return f"- {run.devices[0]['name']}, driver {run.devices[0]['driver']}; {apis}{cub}\n"


def manual_table(run: Run, name: str) -> str:
    if name in BY_OPERATION:
        return operation_table(run, BY_OPERATION[name])
    if name == "scratch":
        return scratch_table(run, [(case.label, row) for case, row in present(run, WITH_SCRATCH)])
    if name == "creation":
        return creation_table(run, CREATED)
    others = {"headline": headline_table, "versions": versions, "apis": api_table,
              "recording": recording_table, "sweep": sweep_table}
    if name not in others:
        raise ValueError(f"there is no table called {name}")
    return others[name](run)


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
    created = {row["name"]: Case(f"`{row['name']}`", row["name"])
               for device in run.devices for row in device["creations"]}
    tables = [speed_table(run, timed), scratch_table(run, list(largest.items())),
              recording_table(run), creation_table(run, list(created.values())), sweep_table(run)]
    return "\n".join([devices(run), *(text for text in tables if text.count("\n") > 2)])
