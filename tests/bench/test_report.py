"""apps/bench/report.py, on invented runs and on a real one."""

import json
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parents[2]


def row(name: str, microseconds: float, cub: float = 0, **more: Any) -> dict[str, Any]:
    family, size = name.split("/")
    words = 2**int(size[2:]) if size.startswith("2^") else int(size)
    return {"name": name, "family": family, "words": words, "elements": words, "status": "ok",
            "microseconds": microseconds, "copy_microseconds": 4, "copy_ratio": microseconds / 4,
            "cub_microseconds": cub or None, "cub_ratio": microseconds / cub if cub else None,
            "steady": True, "scratch_bytes": 0, "allocations": None} | more


class Report(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.page = self.folder / "page.md"
        (self.folder / "images").mkdir()

    def run_of(self, *rows: dict[str, Any], api: str = "vulkan", device: str = "Card",
               **more: Any) -> Path:
        path = self.folder / f"run{len(list(self.folder.iterdir()))}.json"
        path.write_text(json.dumps({"upsweep": "1", "cub": None, "devices": [
            {"api": api, "name": device, "driver": "D", "version": "1", "rows": rows,
             "creations": [{"name": "create-reduce", "status": "ok", "milliseconds": 1234.2}],
             **more}]}))
        return path

    def report(self, *arguments: Any, refusal: str = "") -> str:
        done = subprocess.run([PROJECT / "apps/bench/report.py", *arguments], capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, 1 if refusal else 0, done.stderr)
        self.assertIn(refusal, done.stderr)
        self.assertNotIn("Traceback", done.stderr)
        return done.stdout

    def test_it_replaces_only_the_marked_places(self) -> None:
        self.page.write_text("Before\n\n<!-- table: tensor -->\n| old |\n\n| kept |\n")
        run = self.run_of(row("tensor-2160x3840-axis0/8294400", 6), row("scan-f32/8294400", 5))
        self.report(run, "--check", self.page, refusal="are not this run's")
        self.report(run, "--write", self.page)
        self.assertEqual(self.page.read_text().split("\n"), [
            "Before", "", "<!-- table: tensor -->",
            "| Own row | Elements | µs | × copy | Against |", "| --- | ---: | ---: | ---: | ---: |",
            "| [2160]×3840 | 8,294,400 | 6.0 | 1.50 | 1.20 × flat |", "", "| kept |", ""])
        self.report(self.folder / "page.json", "--check", self.page)

    def test_a_later_run_replaces_rows_and_adds_apis(self) -> None:
        self.page.write_text("<!-- table: apis -->\n\n<!-- table: creation -->\n")
        failed = self.run_of(row("reduce/2^24", 1, status="failed", reason="wrong result"),
                             row("compact/2^24", 7))
        self.report(failed, "--write", self.page, refusal="vulkan/reduce/2^24: wrong result")
        self.report(self.run_of(row("reduce/2^24", 3, steady=False), api="gl"), failed,
                    self.run_of(row("reduce/2^24", 2)), "--write", self.page)
        for line in ("| Reduce | 2^24 | 1.50 (unsteady) |", "| Compact | 2^24 | not run |",
                     "| Reduce | 1,234 | 1,234 |"):
            self.assertIn(line, self.page.read_text())

    def test_it_draws_the_charts_that_the_page_shows(self) -> None:
        self.page.write_text("<!-- table: versions -->\n\n![](images/sort.svg)")
        card = "NVIDIA Card"
        self.report(self.run_of(row("sort-keys/2^20", 9, 8), row("sort-pairs/2^28", 9, 12),
                                device=card),
                    self.run_of(row("sort-keys/2^20", 20), device=card, family="mali"),
                    "--write", self.page)
        self.assertIn("- NVIDIA Card, driver D; Vulkan 1\n", self.page.read_text())
        for text in ("CUB, pairs", "NVIDIA Card, NVIDIA tuning row", "rows, keys"):
            self.assertIn(text, (self.folder / "images/sort.svg").read_text())
        self.assertFalse((self.folder / "images/scan.svg").exists())

    def test_it_keeps_each_family_apart_from_the_device_itself(self) -> None:
        self.page.write_text("<!-- table: headline -->\n\n<!-- table: reduce -->\n")
        own = self.run_of(row("reduce/2^24", 2, 4), row("reduce/2^28", 8, 4),
                          row("scan-u32/2^20", 5))
        amd = self.run_of(row("reduce/2^24", 6, 4), family="amd")
        self.report(amd, "--write", self.page, refusal="the device as itself")
        self.report(amd, own, self.run_of(row("scan-u32/2^20", 9, 3), family="amd"),
                    self.run_of(row("reduce/2^24", 7), row("reduce/2^28", 1), family="adreno"),
                    "--write", self.page)
        lines = self.page.read_text().split("\n")
        self.assertEqual(lines[1], "| Time, µs | Elements | CUB | Own row | AMD | Adreno |")
        self.assertEqual(lines[3:5], ["| Scan | 2^20 | not run | **5.0** | 9.0 | not run |",
                                      "| Reduce | 2^24 | 4.0 | **2.0** | 6.0 | 7.0 |"])
        self.assertIn("| u32 sum | 2^28 | 8.0 | 2.00 | 2.00 |", lines)
        self.report(self.folder / "page.json", "--check", self.page)
        self.assertIn("Card, D, as amd", self.report(own, amd))
        failed = self.run_of(row("reduce/8", 1, status="failed", reason="wrong"), family="mali")
        self.report(own, failed, refusal="vulkan/reduce/8 as mali: wrong")

    def test_it_keeps_only_the_ratios_of_a_sweep_and_draws_them(self) -> None:
        self.page.write_text("<!-- table: sweep -->\n\n![](images/sweep.svg)")
        table = self.run_of(row("reduce/100", 7, 7))
        self.report(table, "--write", self.page, refusal="needs a run with --sweep")
        self.report(self.run_of(row("reduce/99", 1, 4), row("argmax/100", 1, 4), swept=True), table,
                    self.run_of(row("reduce/100", 2, 4), row("reduce/130", 6, 4), swept=True),
                    "--write", self.page)
        saved = json.loads((self.folder / "page.json").read_text())["devices"][0]
        self.assertEqual(saved["sweep"],
                         {"reduce": {"100": 0.5, "130": 1.5}, "argmax": {"100": 0.25}})
        self.assertEqual([kept["microseconds"] for kept in saved["rows"]], [7])
        self.assertIn("| `reduce` | 1.00 | 1.50 | 130 |", self.page.read_text())
        self.assertIn("argmax", (self.folder / "images/sweep.svg").read_text())
        self.report(self.folder / "page.json", "--check", self.page)
        self.report(self.run_of(row("reduce/100", 2), swept=True), refusal="none of CUB's times")
        self.report(self.run_of(row("reduce/8", 1, status="failed", reason="wrong"), swept=True),
                    refusal="vulkan/reduce/8: wrong")

    def test_it_shows_recording_by_api(self) -> None:
        self.page.write_text("<!-- table: recording -->\n")
        self.report(self.run_of(row("record-own/2^11", 0.5, allocations=0)),
                    self.run_of(row("record-own/2^11", 0.75, allocations=2), api="gl"),
                    "--write", self.page)
        self.assertEqual(self.page.read_text().split("\n")[3:],
                         ["| upsweep alone | 0.50 | 0.75 | 2 |", ""])

    def test_it_refuses_what_it_cannot_publish(self) -> None:
        run = self.run_of()
        self.report(run, self.run_of(device="Other"), refusal="two devices")
        self.report(run, "--chart", self.folder / "a.svg", refusal="needs scan-u32 rows")
        for text, refusal in (("Prose", "has no line"), ("<!-- table: x -->\n", "no table called")):
            self.page.write_text(text)
            self.report(run, "--write", self.page, refusal=refusal)
        for text in ("Prose", "[1]", "{}"):
            run.write_text(text)
            self.report(run, refusal="not a benchmark report")

    def test_it_prints_a_real_run(self) -> None:
        run = self.folder / "run.json"
        run.write_bytes(subprocess.run(
            [PROJECT / "build/bin/upsweep", "bench", "--json", "--api", "gles", "--rows",
             "scan-u32/1000,scan-u32/2^11", "--family", "amd,own", "--family", "adreno"],
            capture_output=True, check=True).stdout)
        printed = self.report(run, "--chart", self.folder / "scan.svg")
        self.assertEqual(re.findall(r"`scan-u32` \| (\S+)", printed),
                         ["1,000", "2^11", "2^11"] * 3)
        self.assertEqual(re.findall(r", as (\w+)", printed), ["adreno", "amd"])
        self.assertIn("Exclusive u32 sum on", (self.folder / "scan.svg").read_text())


if __name__ == "__main__":
    unittest.main()
