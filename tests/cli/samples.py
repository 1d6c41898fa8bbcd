"""Arrays in every form that NumPy saves. As a program, writes them to a directory."""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

Array = npt.NDArray[Any]


def varied(shape: int | tuple[int, ...], dtype: str, seed: int = 1) -> Array:
    """Integers over their whole range; floats that are small integers, so that sums are exact."""
    random = np.random.default_rng(seed)
    if np.dtype(dtype).kind in "iu":
        return random.integers(0, 2**64, shape, np.uint64).astype(dtype)
    if np.dtype(dtype).kind == "c":
        return np.asarray(random.random(shape) + 1j * random.random(shape)).astype(dtype)
    return random.integers(-3, 4, shape).astype(dtype)


def npy_bytes(array: Array, version: int = 1) -> bytes:
    file = io.BytesIO()
    np.lib.format.write_array(file, array, (version, 0))  # type: ignore[no-untyped-call]
    return file.getvalue()


def samples() -> Iterator[tuple[str, Array, bytes]]:
    """A name, an array, and its file."""
    for code in "b1 u1 u2 u4 u8 i1 i2 i4 i8 f2 f4 f8 c8 c16".split():
        for order, name in (("<", "little"), (">", "big")):
            array = varied((2, 3), order + code)
            yield f"{code}-{name}", array, npy_bytes(array)
    for shape in [(), (0,), (3, 0, 2), (1,), (7,), (3, 5), (2, 1, 3, 4, 2), (1,) * 32]:
        plain = varied(shape, ">u4")
        for layout, array in (("c", plain.copy("C")), ("fortran", plain.copy("F"))):
            for version in (1, 2, 3):
                name = f"{'x'.join(map(str, shape))}-{layout}-v{version}"
                yield name, array, npy_bytes(array, version)


if __name__ == "__main__":
    for sample, _, contents in samples():
        Path(sys.argv[1], f"shape-{sample}.npy").write_bytes(contents)
