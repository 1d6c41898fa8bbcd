"""Joins C and C++ files into one, with the headers that they include."""

import re
from pathlib import Path
from typing import Iterable

INCLUDE = re.compile(r'^\s*#\s*include ([<"])(.+)[>"]')


class Amalgamation:
    """Each of our headers stands where it is first included. All others are listed apart."""

    def __init__(self, folders: list[Path], roots: list[Path], given: Iterable[Path] = ()) -> None:
        self.folders = folders
        self.roots = roots
        self.files = set(given)
        self.foreign_headers: set[str] = set()
        self.lines: list[str] = []

    def add(self, path: Path) -> None:
        if path in self.files:
            return
        self.files.add(path)
        title = [f"\n// ---- {self.name_of(path)}\n"]
        for line in path.read_text(encoding="utf-8").splitlines():
            include = INCLUDE.match(line)
            if include and include[1] == "<":
                self.foreign_headers.add(include[2])
            elif include:
                # The headers that are GLSL too include GLSL files only there.
                if not include[2].endswith(".glsl"):
                    self.add(self.find(include[2], path))
            elif line != "#pragma once" and (line or not title):
                self.lines += [*title, line]
                title = []

    def find(self, name: str, includer: Path) -> Path:
        for folder in [includer.parent, *self.folders]:
            if (folder / name).is_file():
                return (folder / name).resolve()
        raise FileNotFoundError(f"{includer} includes {name}, which is nowhere")

    def name_of(self, path: Path) -> str:
        root = next(root for root in self.roots if path.is_relative_to(root))
        return path.relative_to(root).as_posix()

    def includes(self) -> str:
        return "".join(f"#include <{name}>\n" for name in sorted(self.foreign_headers))

    def body(self) -> str:
        return re.sub(r"\n{3,}", "\n\n", "\n".join(self.lines)) + "\n"
