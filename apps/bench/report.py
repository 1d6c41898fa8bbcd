#!/usr/bin/python3 -B
"""Prints the Markdown tables of runs of `upsweep bench --json`, or writes them into the manual.

A page has `<!-- table: NAME -->` above each table, and reporting/cases.py chooses its rows. Of a
sweep only the ratios to CUB are kept, and a later sweep of an operation replaces all of the earlier
one. A run with a failed row is refused. It needs matplotlib.
"""

import argparse
import json
import re
import sys
from pathlib import Path

from reporting import charts, runs, tables

PLACE = re.compile(r"^(<!-- table: (\S+) -->\n)(?:[|-].*\n)*", re.MULTILINE)


def read(path: Path) -> runs.Json:
    try:
        return dict(json.loads(path.read_bytes(), parse_float=lambda text: round(float(text), 4)))
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path}: not a benchmark report: {error}") from error


def filled(page: Path, run: runs.Run) -> str:
    if run.tuned_as != runs.OWN:
        raise ValueError("the manual needs a run of the device as itself")
    text, places = PLACE.subn(lambda place: place[1] + tables.manual_table(run, place[2]),
                              page.read_text("utf-8"))
    if places == 0:
        raise ValueError(f"{page} has no line such as <!-- table: scan -->")
    return text


def write_manual(page: Path, report: runs.Json, run: runs.Run) -> None:
    text = filled(page, run)
    for name in charts.CHARTS:
        if f"(images/{name}.svg)" in text:
            charts.draw(name, run, page.parent / f"images/{name}.svg")
    page.with_suffix(".json").write_text(json.dumps(report, indent=1) + "\n", "utf-8")
    page.write_text(text, "utf-8")


def main(flags: argparse.Namespace) -> None:
    report = runs.merge([read(path) for path in flags.json])
    run = runs.Run(report)
    if flags.chart:
        charts.draw("scan", run, flags.chart)
    if flags.write:
        write_manual(flags.write, report, run)
    elif not flags.check:
        print("\n".join(map(tables.whole_run, run.of_each_family())), end="")
    elif filled(flags.check, run) != flags.check.read_text("utf-8"):
        raise ValueError(f"the tables of {flags.check} are not this run's; use --write")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path, nargs="+",
                        help="a later run's rows replace those of the same API and family")
    parser.add_argument("--chart", type=Path, metavar="FILE.svg", help="draw the u32 scan's chart")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--write", type=Path, metavar="PAGE.md",
                        help="fill the page's marked places, and write its charts and PAGE.json")
    action.add_argument("--check", type=Path, metavar="PAGE.md",
                        help="fail if --write would change the page")
    try:
        main(parser.parse_args())
    except (OSError, ValueError) as error:
        sys.exit(f"{parser.prog}: {error}")
    except (KeyError, TypeError) as error:
        sys.exit(f"{parser.prog}: not a benchmark report: {error!r}")
