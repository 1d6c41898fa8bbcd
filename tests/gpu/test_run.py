"""The verdict of the script that checks a GPU, with stand-ins for its programs."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

INFO = """for api in vulkan gl gles; do
    printf -- '--api %s --device 0: A card\\n  version 9\\n  family   {}\\n' $api
done"""
PASSING = "echo '[ RUN      ] A.B'; echo '[       OK ] A.B (1 ms)'"


class Script(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copy(Path(__file__).with_name("run"), self.folder)
        (self.folder / "bin").mkdir()
        self.program("upsweep", INFO.format("NVIDIA"))
        self.program("upsweep-stress", "true")
        for part in ("operations", "faults"):
            self.program(f"{part}_test", PASSING)

    def program(self, name: str, text: str) -> None:
        (self.folder / "bin" / name).write_text(f"#!/bin/sh\n{text}\n")
        (self.folder / "bin" / name).chmod(0o755)

    def check(self, status: int, *flags: str) -> str:
        done = subprocess.run([self.folder / "run", "--logs", self.folder / "logs", *flags],
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def test_it_sums_up_every_part_on_every_api(self) -> None:
        said = self.check(0)
        self.assertRegex(said, r"parity( +ok){3} *\n")
        self.assertRegex(said, r"random( +ok (\d+)/\2){3}")
        self.assertRegex(said, r"jobs: \d+ passed, 0 failed\n$")

    def test_each_run_has_a_new_seed(self) -> None:
        first, second = (self.check(0, "stress").partition(";")[0] for _ in range(2))
        self.assertNotEqual(first, second)

    def test_a_failure_shows_its_case_and_a_command(self) -> None:
        self.program("operations_test", f"""{PASSING}
            [ $UPSWEEP_TEST_APIS$GTEST_SHARD_INDEX = gl1 ] || exit 0
            printf '[ RUN      ] A.C/7\\nscan u8\\n[  FAILED  ] A.C/7\\n'; exit 1""")
        said = self.check(1, "--seed", "5", "random")
        self.assertRegex(said, r"scan u8\n.*SEED=5 .*APIS=gl .*--gtest_filter='A.C/7'")
        self.assertRegex(said, r"random +ok \S+ +FAIL \S+ +ok")

    def test_a_crash_fails_and_names_its_test(self) -> None:
        self.program("faults_test", "echo '[ RUN      ] A.B'; kill -SEGV $$")
        self.assertIn("--gtest_filter='A.B'", self.check(1, "faults"))

    def test_a_program_that_runs_no_test_fails(self) -> None:
        self.program("faults_test", "true")
        self.check(1, "faults")

    def test_a_cpu_driver_is_no_gpu(self) -> None:
        self.program("upsweep", INFO.format("CPU"))
        self.assertIn("only a CPU driver", self.check(2))
        self.check(0, "--allow-cpu", "stress")

    def test_wrong_flags_are_refused(self) -> None:
        for flags in (["--seed", "x"], ["--apis", "metal"], ["--jobs", "0"], ["everything"]):
            self.assertIn(flags[0], self.check(2, *flags))


if __name__ == "__main__":
    unittest.main()
