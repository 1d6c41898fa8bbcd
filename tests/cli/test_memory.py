"""The peak memory does not grow with the file. A child's peak starts from its parent's, so these
tests have a small process to themselves."""

import os
import subprocess

from command import CommandTest

MIB = 2**20


class Peak(CommandTest):
    def measure(self, line: str, size: int) -> tuple[str, int]:
        """Runs on a sparse file of u32 from 1 to 2, with zeros between. Gives the printed text,
        and the peak in bytes."""
        with open(self.directory / "in.bin", "wb") as file:
            file.write(b"\1")
            file.seek(size - 4)
            file.write(b"\2\0\0\0")
        with subprocess.Popen([os.environ["UPSWEEP"], *line.split(), "in.bin", "--type", "u32"],
                              cwd=self.directory, stdout=subprocess.PIPE, text=True) as command:
            assert command.stdout
            printed = command.stdout.read()
            _, command.returncode, usage = os.wait4(command.pid, 0)
        self.assertEqual(command.returncode, 0)
        return printed, usage.ru_maxrss * 1024

    def assert_bounded(self, line: str, size: int, expected: str) -> None:
        _, small = self.measure(line, 24 * MIB)
        printed, large = self.measure(line, size)
        self.assertEqual(printed, expected)
        self.assertLess(large, small + 32 * MIB)

    def test_a_scan(self) -> None:
        self.assert_bounded("scan -o out.bin", 128 * MIB, "")
        with open(self.directory / "out.bin", "rb") as file:
            file.seek(128 * MIB - 8)
            self.assertEqual(file.read(), b"\1\0\0\0\3\0\0\0")

    def test_a_compaction(self) -> None:
        self.assert_bounded("compact --keep ne:0", 128 * MIB, "1 2\n")

    def test_a_reduction_of_more_than_2_gib(self) -> None:
        self.assert_bounded("reduce", 2**31 + 4, "3\n")
