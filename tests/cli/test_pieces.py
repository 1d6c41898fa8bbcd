"""Inputs of several pieces, in files and in pipes, against NumPy."""

import io
import os
import pty
import signal
import stat
import subprocess
from pathlib import Path
from typing import IO, Any

import numpy as np

from command import AFFINE_MAPS, OPERATORS, CommandTest
from samples import Array, npy_bytes, varied

# The 32-bit items in a piece.
PIECE = 2**21
COUNT = 2 * PIECE + 1001


def segment_sums(values: Array, starts: list[int]) -> Array:
    return np.concatenate([np.cumsum(part, dtype=part.dtype) for part in np.split(values, starts)])


def reproducible_sums(values: Array) -> Array:
    """The manual's rules, for values that are far from denormal."""
    padded = np.zeros(-(-len(values) // 8192) * 8192, "f4")
    padded[:len(values)] = values
    level, before = padded, []
    for parts in (4, 16, 16, 8, len(padded) // 8192):
        sums = np.cumsum(level.reshape(-1, parts), axis=1, dtype="f4")
        earlier = np.pad(sums[:, :-1], ((0, 0), (1, 0))).ravel()
        before.append(np.repeat(earlier, len(padded) // len(earlier)))
        level = sums[:, -1]
    prefixes: Array = (before[4] + ((before[3] + before[2]) + before[1])) + before[0]
    return prefixes[:len(values)]


class Pieces(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.values = varied(COUNT, "u4")
        self.sums = np.cumsum(self.values, dtype="u4")
        self.save("in.npy", self.values)

    def piped(self, line: str, contents: bytes) -> Any:
        result = self.launch(line, input=contents, text=False)
        self.assertEqual((result.returncode, result.stderr), (0, b""))
        return result.stdout

    def assert_same(self, actual: str | bytes, expected: str | bytes) -> None:
        self.assertTrue(actual == expected, "the outputs differ")


class Scan(Pieces):
    def test_the_carry_with_the_output_on_the_input(self) -> None:
        self.run_ok("scan in.npy -o in.npy --exclusive --init 7 --total total.npy --in-place")
        self.assert_same(self.files()["in.npy"], npy_bytes(self.sums - self.values + np.uint32(7)))
        self.assert_file("total.npy", np.array((int(self.sums[-1]) + 7) % 2**32, "u4"))

    def test_reproducible_sums_keep_their_bits_in_both_directions(self) -> None:
        floats = np.random.default_rng(1).standard_normal(COUNT).astype("f4")
        self.save("in.npy", floats)
        line = "scan in.npy -o out.npy --reproducible --exclusive --api gl"
        self.run_ok(line)
        self.assert_file("out.npy", reproducible_sums(floats))
        self.run_ok(f"{line} --reverse")
        self.assert_file("out.npy", reproducible_sums(floats[::-1])[::-1])

    def test_in_reverse_from_a_pipe_to_a_pipe(self) -> None:
        expected = np.cumsum(self.values[::-1], dtype="u4")[::-1]
        self.assert_same(self.piped("scan - -o - --reverse", npy_bytes(self.values)),
                         npy_bytes(expected))

    def test_a_pipe_of_unknown_length(self) -> None:
        for count in (COUNT, PIECE):
            contents = self.values[:count].tobytes()
            self.assert_same(self.piped("scan - --type u32 -o -", contents),
                             self.sums[:count].tobytes())
        self.piped("scan - --type u32 -o out.npy", contents)
        self.assert_same(self.files()["out.npy"], npy_bytes(self.sums[:PIECE]))

    def test_a_pipe_that_ends_wrongly(self) -> None:
        for flags, contents, cause in (
            ("--type u32", bytes(4 * COUNT + 1), "not a whole number of u32"),
            ("--type u32 --components 4", bytes(4 * COUNT), "do not make whole rows"),
            (f"--type u32 --resets {COUNT + 1}", bytes(4 * COUNT), "past the count"),
            ("--exclusive", npy_bytes(self.values)[:-1], "truncated"),
        ):
            self.assert_refused(f"scan - -o in.npy {flags}", 1, cause,
                                input=contents.decode("latin-1"), encoding="latin-1")

    def test_printed_lines_do_not_show_the_pieces(self) -> None:
        width = PIECE // 2 + 3
        self.save("in.npy", np.ones((2, width), "u4"))
        line = " ".join("1" * width) + "\n"
        self.assert_same(self.run_ok("scan in.npy --op max"), 2 * line)

    def test_heads_and_a_gpu_count(self) -> None:
        starts, end = [5, PIECE - 1], PIECE + 77
        self.save("heads.npy", np.isin(np.arange(COUNT), starts + [end + 1]))
        self.run_ok(f"scan in.npy -o out.npy --heads heads.npy --gpu-count {end} --total t.npy")
        sums = segment_sums(self.values[:end], starts)
        self.assert_file("out.npy", np.concatenate([sums, self.values[end:]]))
        self.assert_file("t.npy", sums[-1])

    def test_resets_at_and_between_the_cuts(self) -> None:
        for starts in ([3, PIECE, PIECE, PIECE + 1], [2 * PIECE - 1, COUNT]):
            self.run_ok(f"scan in.npy -o out.npy --total t.npy --api gles "
                        f"--resets {','.join(map(str, starts))}")
            self.assert_file("out.npy", segment_sums(self.values, starts))
            self.assert_file("t.npy", self.values[starts[-1]:].sum(dtype="u4"))

    def test_many_slabs_and_long_lines(self) -> None:
        for shape, axis in (((301, 1000, 7), 1), ((2, PIECE + 5), 1), ((3, PIECE // 2), 0)):
            with self.subTest(shape):
                array = varied(shape, "u4")
                self.save("in.npy", np.asfortranarray(array))
                self.run_ok(f"scan in.npy -o out.npy --axis {axis} --reverse --total t.npy")
                sums = np.cumsum(np.flip(array, axis), axis, dtype="u4")
                self.assert_file("t.npy", array.sum(axis, dtype="u4"))
                self.assert_file("out.npy", np.flip(sums, axis))

    def test_the_carry_of_half_floats_is_not_rounded(self) -> None:
        halves = np.zeros(PIECE + 3, "f2")
        halves[[0, 1, PIECE + 1]] = 2048, 1, 1
        self.save("in.npy", halves)
        self.run_ok("scan in.npy -o out.npy --total t.npy")
        self.assert_file("out.npy", np.cumsum(halves, dtype="f4").astype("f2"))
        self.assert_file("t.npy", np.array(2050, "f4"))
        self.assertEqual(self.piped("reduce - --type f16", halves.tobytes()), b"2050\n")

    def test_an_operator_that_lifts(self) -> None:
        tags = self.values[:PIECE // 2 + 9]
        self.save("in.npy", tags)
        self.run_ok(f"scan in.npy -o out.npy --operator {OPERATORS}/odd_and_even.glsl")
        self.assert_file("out.npy", np.cumsum(np.stack([tags & 1, ~tags & 1], 1), 0, dtype="u4"))


class Others(Pieces):
    def test_a_reduction_keeps_its_order(self) -> None:
        maps = np.tile(np.array([1, 0], "u4"), (PIECE + 1, 1))
        maps[[0, PIECE // 2, PIECE]] = [2, 1], [3, 5], [10, 7]
        printed = self.piped(f"reduce - --type u32 --operator {AFFINE_MAPS} --init 1,1",
                             maps.tobytes())
        self.assertEqual(printed, b"60 147\n")

    def test_a_histogram_adds_up_its_pieces(self) -> None:
        keys = self.values % 7
        self.piped("histogram - --type u32 --bins 5 -o out.npy --offsets-out o.npy", keys.tobytes())
        counts = np.bincount(keys)[:5].astype("u4")
        self.assert_file("out.npy", counts)
        self.assert_file("o.npy", np.cumsum(np.pad(counts, (1, 0)), dtype="u4"))

    def test_indices_count_from_the_start_of_the_file(self) -> None:
        halves = np.zeros(COUNT, "f2")
        halves[[5, PIECE + 7, 2 * PIECE + 1]] = 1, 3, 3
        self.assertEqual(self.piped("reduce - --type f16 --op argmax", halves.tobytes()),
                         b"%d\n" % (PIECE + 7))
        self.save("in.npy", halves)
        self.assert_prints("compact in.npy --keep gt:0 --indices i.npy", "1 3 3")
        self.assert_file("i.npy", np.flatnonzero(halves).astype("u4"))

    def test_extremes_of_lines_that_cross_pieces(self) -> None:
        columns = np.zeros((PIECE // 4 + 9, 4), "f4")
        columns[[1, -2]] = [-1, np.nan, -1, 1], [-2, np.nan, np.nan, -0.0]
        self.save("in.npy", columns)
        self.run_ok("reduce in.npy -o out.npy --axis 0 --op argmin")
        self.assert_file("out.npy", columns.argmin(0).astype("u4"))

    def test_reductions_of_many_slabs_long_lines_and_long_slabs(self) -> None:
        for shape in ((301, 1000, 7), (2, PIECE + 5, 1), (2, 3, PIECE // 2), (2, 1, PIECE + 1)):
            with self.subTest(shape):
                array = varied(shape, "i2")
                self.save("in.npy", array)
                self.run_ok("reduce in.npy -o out.npy --axis 1 --init 3 --out-type i16")
                self.assert_file("out.npy", array.sum(1, dtype="i2", initial=3))
                self.run_ok("reduce in.npy -o out.npy --axis 1 --op argmax")
                self.assert_file("out.npy", array.argmax(1).astype("u4"))

    def test_a_compaction_gets_its_header_in_a_file_and_in_a_pipe(self) -> None:
        expected = npy_bytes(self.values[self.values < 2**31])
        line = f"compact in.npy --keep lt:{2**31} --limits minimum -o"
        self.assert_same(self.piped(f"{line} -", b""), expected)
        self.run_ok(f"{line} in.npy")
        self.assert_same(self.files()["in.npy"], expected)

    def test_a_header_that_grows_with_the_length(self) -> None:
        rows = np.arange(100, dtype="u4").reshape((100,) + (1,) * 20)
        self.save("in.npy", rows)
        self.save("flags.npy", np.ones(100, "?"))
        self.run_ok("compact in.npy --flags flags.npy -o out.npy")
        self.assert_file("out.npy", rows)

    def test_rows_of_a_pipe_by_flags(self) -> None:
        rows = self.values[:3 * 800_000].reshape(-1, 3)
        keep = varied(len(rows), "?")
        self.save("flags.npy", keep)
        self.piped("compact - --flags flags.npy -o out.npy", npy_bytes(np.asfortranarray(rows)))
        self.assert_file("out.npy", rows[keep])

    def test_a_sort_of_a_pipe(self) -> None:
        keys = self.values[:PIECE + 5] >> 24
        self.assert_same(self.piped("sort - --type u32 --bits 0:8 -o -", keys.tobytes()),
                         np.sort(keys).tobytes())

    def test_what_must_fit_at_once_is_refused_unread(self) -> None:
        """Each pipe stays open and brings only the start of its array, so a read would hang."""
        for line, shape, cause in (
            ("sort -", (2**40,), f"elements, not {2**40}; sort parts and merge them"),
            ("scan - --axis 0", (2, 2**40), "numpy.moveaxis"),
            ("runs -", (2**40,), "it must fit at once"),
            ("reduce - --shape 2 --strides 1", (2**40,), "it must fit at once"),
        ):
            start = io.BytesIO()
            np.lib.format.write_array_header_1_0(  # type: ignore[no-untyped-call]
                start, {"descr": "<u4", "fortran_order": False, "shape": shape})
            ours, theirs = os.pipe()
            with open(ours, "rb") as reader, open(theirs, "wb", buffering=0) as writer:
                writer.write(start.getvalue().ljust(2**16, b"\0"))
                self.assert_refused(line, 1, cause, stdin=reader)

    def test_an_endless_pipe_is_not_sorted(self) -> None:
        self.assert_refused("sort /dev/zero --type u32 --limits minimum", 1, "must fit at once")

    def test_a_terminal_gets_progress_and_is_left_clean(self) -> None:
        ours, theirs = pty.openpty()
        with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
            self.run_ok("reduce in.npy", stdout=terminal, stderr=terminal)
            terminal.close()
            shown = b""
            while not shown.endswith(b"\n"):
                shown += screen.read(4096)
        self.assertRegex(shown, rb"\A(\rupsweep: \d+ of 16 MiB)+\r +\r%d\r\n\Z" % self.sums[-1])


class LargeFiles(CommandTest):
    def test_a_reduction_of_more_than_2_gib(self) -> None:
        self.write_sparse(2**31 + 4)
        self.assertEqual(self.run_ok("reduce in.bin --type u32"), "3\n")

    def test_results_come_from_a_file_that_no_memory_could_hold(self) -> None:
        self.write_sparse(2**40)
        for line, expected in (("scan", [1, 1]), ("compact --keep lt:2", [1, 0])):
            with subprocess.Popen(
                    [os.environ["UPSWEEP"], *f"{line} in.bin --type u32 -o -".split()],
                    cwd=self.directory, stdout=subprocess.PIPE) as command:
                assert command.stdout
                two_pieces = np.frombuffer(command.stdout.read(8 * PIECE), "u4")
            self.assertEqual(two_pieces[[0, -1]].tolist(), expected)
            self.assertEqual(command.returncode, -signal.SIGPIPE)


class Interrupts(Pieces):
    def start_writing(
            self, line: str, **options: Any) -> tuple["subprocess.Popen[bytes]", IO[bytes], Path]:
        """Gives the command, the pipe from which it waits for more, and its unfinished file."""
        command = subprocess.Popen([os.environ["UPSWEEP"], *line.split()], cwd=self.directory,
                                   stdin=subprocess.PIPE, bufsize=0, **options)
        assert command.stdin
        self.addCleanup(command.wait)
        self.addCleanup(command.stdin.close)
        self.addCleanup(command.kill)
        command.stdin.write(bytes(2**20))  # This much is read only once the output is open.
        (unfinished,) = self.directory.glob(".upsweep-*")
        return command, command.stdin, unfinished

    def test_a_signal_leaves_nothing_and_the_file_was_never_more_readable(self) -> None:
        (self.directory / "in.npy").chmod(0o600)
        before = self.files()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            command, _, unfinished = self.start_writing(
                "scan - --type u32 -o in.npy", umask=0,
                preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            self.assertEqual(stat.S_IMODE(unfinished.stat().st_mode), 0o600)
            command.send_signal(number)
            self.assertEqual(command.wait(60), -number)
            self.assertTrue(self.files() == before)

    def test_a_hang_up_that_is_ignored_stays_so(self) -> None:
        command, pipe, _ = self.start_writing(
            "reduce - --type u32 -o out.npy",
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        command.send_signal(signal.SIGHUP)
        pipe.close()
        self.assertEqual(command.wait(60), 0)
        self.assert_file("out.npy", np.array(0, "u4"))

    def test_a_closed_pipe_leaves_nothing(self) -> None:
        reader, writer = os.pipe()
        os.close(reader)
        with open(writer, "wb") as closed:
            result = self.launch("scan --values 1,2 -o out.npy --total -", stdout=closed)
        self.assertEqual((result.returncode, result.stderr), (-signal.SIGPIPE, ""))
        self.assertEqual(set(self.files()), {"in.npy"})
