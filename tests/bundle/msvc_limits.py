#!/usr/bin/env python3
"""Holds C++ files against what Microsoft documents that its compiler refuses or warns of."""

import re
import sys
from itertools import accumulate
from pathlib import Path
from typing import Iterator

QUOTE = '"'
STRING = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(rf"//[^\n]*|/\*.*?\*/|{STRING}|'(?:[^'\\]|\\.)'|\w[\w']*|\S", re.S)
OPERATOR_NAMES = {"and", "or", "not", "xor", "bitand", "bitor", "compl", "not_eq"}


def breaches(text: str) -> Iterator[str]:
    tokens = [token for token in TOKEN.findall(text) if not token.startswith(("//", "/*"))]
    joined = accumulate((len(token) - 2 if token[0] == QUOTE else None for token in tokens),
                        lambda total, size: None if size is None else (total or 0) + size)
    depths = accumulate((token == "{") - (token == "}") for token in tokens)
    for what, found, limit in [
        ("a string literal (C2026)", max(len(token) - 2 for token in tokens), 16380),
        ("joined string literals (C1091)", max(size or 0 for size in joined), 65535),
        ("an identifier", max(len(token) * (token[0] != QUOTE) for token in tokens), 2047),
        ("nested blocks (C1061)", max(depths), 128),
        ("a line", max(len(line) for line in text.splitlines()), 16380),
    ]:
        if found > limit:
            yield f"{what}: {found}, where the limit is {limit}"
    if not text.isascii():
        yield "a character that some code page lacks (C4819)"
    for name in OPERATOR_NAMES.intersection(tokens):
        yield f"`{name}`, which needs /permissive-"


def main() -> int:
    for sample in [f'"{"a" * 16381}"', f'x = {(QUOTE + "a" * 16000 + QUOTE) * 5};', "{" * 129,
                   "a" * 2048, "x; // \u00b5s", "a and b"]:
        assert list(breaches(sample)), f"this check misses {sample[:20]}"
    found = [f"{name}: {breach}" for name in sys.argv[1:]
             for breach in breaches(Path(name).read_text(encoding="utf-8"))]
    print(*found, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
