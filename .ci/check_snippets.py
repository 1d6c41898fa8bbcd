#!/usr/bin/env python3
"""Checks that each marked block of the manual equals the code that it quotes.

A page has `<!-- snippet: path name -->` above the block, and the file at that path has the code
between the lines `// [name]` and `// [/name]`.
"""

import re
import sys
import textwrap
from pathlib import Path
from typing import Iterator

ROOT = Path(__file__).resolve().parents[1]
MARK = re.compile(r"<!-- snippet: (\S+) (\S+) -->(?:\n```\w*\n(.*?)^```)?", re.M | re.S)
MARKER_LINE = re.compile(r"^ *// \[/?[\w-]+\]\n", re.M)


def fault(path: str, name: str, quoted: str | None) -> str | None:
    if quoted is None:
        return "no fenced block follows the mark"
    if not (ROOT / path).is_file():
        return f"there is no {path}"
    between = rf"// \[{re.escape(name)}\]\n(.*?)^ *// \[/{re.escape(name)}\]"
    code = re.search(between, (ROOT / path).read_text(), re.M | re.S)
    if code is None:
        return f"{path} marks no snippet called {name}"
    wanted = textwrap.dedent(MARKER_LINE.sub("", code[1]))
    return None if wanted == textwrap.dedent(quoted) else f"{path} now has:\n{wanted}"


def verdicts() -> Iterator[tuple[str, str | None]]:
    for page in [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text()
        for mark in MARK.finditer(text):
            line = text.count("\n", 0, mark.start()) + 1
            yield f"{page.relative_to(ROOT)}:{line}", fault(mark[1], mark[2], mark[3])


def main() -> int:
    found = list(verdicts())
    faults = [f"{place}: {cause}" for place, cause in found if cause]
    print(*faults, f"{len(found) - len(faults)} of {len(found)} snippets are current", sep="\n")
    return 1 if faults or not found else 0


if __name__ == "__main__":
    sys.exit(main())
