#!/usr/bin/env python3
"""Writes upsweep as upsweep.hpp and upsweep.cpp, with the kernels inside. They join any C++17
build. Beside them go the C header, the GLSL file and the licence."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from string import Template

from amalgamate import Amalgamation

ROOT = Path(__file__).resolve().parents[2]
GLSL_FILE = ROOT / "shaders/include/upsweep/workgroup.glsl"
NOTICE = "under the MIT licence. Do not edit; it was made by"
# Names of ours that are macros in windows.h or Xlib.h. A host may compile us after either.
HOSTS_MACROS = ["min", "max", "MemoryBarrier", "TileShape"]


class UsageError(Exception):
    pass


@dataclass
class Library:
    """What CMake would compile."""
    version: str
    sources: list[Path]
    include_folders: list[Path]


def generate(build: Path, api: str, only: str) -> Library:
    def cmake(*arguments: str) -> None:
        ran = subprocess.run(["cmake", *arguments], capture_output=True, text=True)
        if unknown := re.search(r"upsweep has nothing called[^:]+:[^.]+\.", ran.stderr):
            raise UsageError(" ".join(unknown[0].split()))
        if ran.returncode != 0:
            sys.exit(ran.stderr or ran.stdout)

    cmake("-S", str(ROOT), "-B", str(build), "-DCMAKE_BUILD_TYPE=Release", f"-DUPSWEEP_ONLY={only}",
          f"-DUPSWEEP_VULKAN={api == 'vulkan'}", f"-DUPSWEEP_GL={api == 'gl'}",
          f"-DUPSWEEP_GENERATED_DIR={ROOT / 'build/generated'}", "-DUPSWEEP_INSTALL=OFF",
          "-DUPSWEEP_COMPILER=OFF")
    cmake("--build", str(build), "--config", "Release", "--parallel", str(os.cpu_count()),
          "--target", "upsweep_generated_sources")
    version, sources, folders = (build / "library.txt").read_text(encoding="utf-8").splitlines()
    return Library(version, *([Path(name).resolve() for name in names.split(";")]
                              for names in (sources, folders)))


def source_text(source: Amalgamation) -> str:
    hide = "".join(f'#pragma push_macro("{name}")\n#undef {name}\n' for name in HOSTS_MACROS)
    restore = "".join(f'#pragma pop_macro("{name}")\n' for name in HOSTS_MACROS)
    frame = Template((Path(__file__).parent / "upsweep.cpp.in").read_text(encoding="utf-8"))
    return frame.substitute(includes=source.includes(), hide=hide, code=source.body(),
                            restore=restore)


def files_of(library: Library, build: Path, api: str, command: str) -> dict[str, str]:
    def joined(paths: list[Path], given: frozenset[Path] = frozenset()) -> Amalgamation:
        whole = Amalgamation(library.include_folders, [build, ROOT], given)
        for path in paths:
            whole.add(path)
        return whole

    notice = [f"upsweep {library.version}, {NOTICE}", command]
    comment = "".join(f"// {line}\n" for line in notice)
    header = joined([ROOT / f"backends/{api}/include/upsweep/{api}.hpp"])
    c_header = joined([ROOT / "core/include/upsweep/upsweep.h"])
    source = joined(library.sources, frozenset(header.files))
    return {
        "upsweep.hpp": f"{comment}#pragma once\n\n{header.includes()}{header.body()}",
        "upsweep.cpp": comment + source_text(source),
        "upsweep.h": "".join(f"/* {line} */\n" for line in notice)
                     + c_header.includes() + c_header.body(),
        GLSL_FILE.name: comment + GLSL_FILE.read_text(encoding="utf-8"),
        "LICENSE": (ROOT / "LICENSE").read_text(encoding="utf-8"),
    }


def is_ours(path: Path) -> bool:
    start = path.read_bytes()[:100]
    return NOTICE.encode() in start or b"The upsweep authors" in start


def write_bundle(folder: Path, api: str, only: str) -> None:
    # FOLDER stays a word, so that the files do not depend on where they were made.
    command = f"./dev bundle FOLDER --api {api}" + (f" --only {only}" if only else "")
    with tempfile.TemporaryDirectory() as name:
        build = Path(name).resolve()
        files = files_of(generate(build, api, only), build, api, command)
    for name in files:
        if (folder / name).exists() and not is_ours(folder / name):
            raise UsageError(f"{folder / name} is not from a bundle, and would be lost. "
                             "Give the bundle a folder of its own.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bundle", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--api", choices=["vulkan", "gl"], required=True, action="append",
                        help="gl is for OpenGL and OpenGL ES")
    parser.add_argument("--only", action="append", default=[], metavar="NAME,...",
                        help="take only these, such as counters or scan,sort")
    arguments = parser.parse_args()
    only = ",".join(",".join(arguments.only).replace(",", " ").split())
    if arguments.only and not only:
        parser.error("--only needs a name")
    if len(set(arguments.api)) > 1:
        parser.error("a bundle has one API; for both, use CMake")
    folder: Path = arguments.folder
    if folder.exists() and not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    try:
        write_bundle(folder, arguments.api[0], only)
    except UsageError as error:
        parser.error(str(error))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    print(f"Add {folder / 'upsweep.cpp'} to your build, and include upsweep.hpp.")


if __name__ == "__main__":
    main()
