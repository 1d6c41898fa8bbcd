#!/usr/bin/env python3
"""Checks that each relative link in the Markdown pages leads to a file, and to its heading.

Usage: check_links.py [PAGE...]. By default it reads all pages of the manual.
"""

import re
import sys
from pathlib import Path
from typing import Iterator
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parents[1]
FENCED = re.compile(r"^ *```.*?^ *```", re.M | re.S)
CODE = re.compile(r"`[^`\n]*`")
HEADING = re.compile(r"^#{1,6} +(.*?) *$", re.M)
LINK = re.compile(r"\]\(([^)\s]*)[^)]*\)")


def prose(page: Path) -> str:
    """Fenced blocks become empty lines, so that the other lines keep their numbers."""
    return FENCED.sub(lambda block: "\n" * block[0].count("\n"), page.read_text("utf-8"))


def anchors(page: Path) -> set[str]:
    """As GitHub makes them: a heading that comes again gets a number."""
    found: set[str] = set()
    for heading in HEADING.findall(prose(page)):
        anchor = stem = re.sub(r"[^\w -]", "", LINK.sub("", heading).lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def fault(page: Path, path: str, anchor: str) -> str | None:
    target = page.parent / path if path else page
    if not target.exists():
        return f"there is no {path}"
    if anchor and target.suffix == ".md" and anchor not in anchors(target):
        return f"{target.name} has no heading for #{anchor}"
    return None


def verdicts(page: Path) -> Iterator[tuple[str, str | None]]:
    text = CODE.sub("", prose(page))
    for link in LINK.finditer(text):
        url = urlsplit(link[1])
        if not url.scheme and not url.netloc:
            line = text.count("\n", 0, link.start()) + 1
            yield f"{page}:{line}", fault(page, unquote(url.path), unquote(url.fragment))


def main() -> int:
    pages = [Path(name) for name in sys.argv[1:]] or [
        *sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
    found = [verdict for page in pages for verdict in verdicts(page)]
    faults = [f"{place}: {cause}" for place, cause in found if cause]
    print(*faults, f"{len(found) - len(faults)} of {len(found)} links resolve", sep="\n")
    return 1 if faults or not found else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"{sys.argv[0]}: {error}")
