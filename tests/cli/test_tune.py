"""`upsweep tune`, with the least budget. tests/tune has its search."""

import os
import subprocess

from command import ROOT, CommandTest


class Tune(CommandTest):
    def test_it_shows_its_trials_and_prints_a_row_that_compiles(self) -> None:
        result = self.launch("tune --seconds 1 --max-size 4096 --start unknown --api gles")
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stderr, r"\A +\d+/1 s  scan-u32/2\^12  [\d.]+ us  to start from")
        self.assertRegex(result.stdout, r"/// scan-u32/2\^12: [\d.]+ us, .* times as fast\n")
        source = f"""
            #include "tuning/rules.hpp"
            #include "tuning/unknown.hpp"
            namespace upsweep::internal {{
            {result.stdout}
            static_assert(rules::flaw_of(tuned_row()) == nullptr);
            }}"""
        folders = ("core/include", "core/internal", "core/src", "shaders", os.environ["GENERATED"])
        subprocess.run(
            [os.environ["CXX"], "-std=c++17", "-fsyntax-only", "-xc++", "-",
             *(f"-I{ROOT / folder}" for folder in folders)], input=source, text=True, check=True)

    def test_refusals(self) -> None:
        self.assert_refused("tune --seconds 0", 2, "--seconds: is at least 1")
        self.assert_refused("tune --max-size 1", 2, "--max-size: is at least 1024")
        self.assert_refused("tune --algorithm one-workgroup", 2, "--algorithm")
        self.assert_refused("tune --device 99", 2, "no device 99")
