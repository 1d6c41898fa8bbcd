"""The demos' pictures, headless and in a window, on all three APIs."""

import functools
import os
import pty
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageGrab  # type: ignore[import]

Picture = npt.NDArray[np.float64]

APIS = ("vulkan", "gl", "gles")
DEMOS = ("particles", "transforms")
# Not whole tiles.
WIDTH, HEIGHT = 300, 190

# Two pictures agree if their bytes differ by at most this on average,
MEAN_TOLERANCE = 0.5
# and at most this share of them differs by more than 8.
OUTLIER_TOLERANCE = 0.01


def command(demo: str, *flags: str) -> list[str]:
    return [str(Path(os.environ["UPSWEEP_BIN"], f"upsweep-{demo}")),
            "--width", str(WIDTH), "--height", str(HEIGHT), *flags]


def without_display() -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def pixels_of(image: Image.Image) -> Picture:
    return np.asarray(image.convert("RGB"), np.float64)


@functools.cache
def headless(demo: str, api: str, *flags: str) -> Picture:
    with tempfile.TemporaryDirectory() as directory:
        file = f"{directory}/picture.png"
        subprocess.run(command(demo, "--headless", "--validate", "--api", api, "-o", file, *flags),
                       env=without_display(), check=True, timeout=300)
        with Image.open(file) as image:
            return pixels_of(image)


def agree(first: Picture, second: Picture) -> bool:
    difference = np.abs(first - second)
    return bool(difference.mean() <= MEAN_TOLERANCE
                and (difference > 8).mean() <= OUTLIER_TOLERANCE)


class Headless(unittest.TestCase):
    def test_the_apis_agree_and_so_do_the_minimum_limits(self) -> None:
        for demo in DEMOS:
            with self.subTest(demo):
                vulkan = headless(demo, "vulkan", "--frames", "3")
                self.assertEqual(vulkan.shape, (HEIGHT, WIDTH, 3))
                self.assertGreater((vulkan.max(axis=2) > 100).mean(), 0.04)
                self.assertTrue(agree(vulkan, headless(demo, "gl", "--frames", "3")))
                self.assertTrue(agree(vulkan, headless(
                    demo, "gles", "--frames", "3", "--limits", "minimum", "--no-subgroups")))
                self.assertFalse(agree(vulkan, headless(demo, "gl")), "nothing moves")

    def test_the_sort_puts_the_near_plume_in_front(self) -> None:
        """In the first frame the orange plume passes before the blue one and the white one."""
        def orange_share(picture: Picture) -> float:
            crossings = np.concatenate([picture[72:88, 122:134], picture[110:126, 157:169]])
            return float((crossings[..., 0] > 2 * crossings[..., 2]).mean())

        self.assertGreater(orange_share(headless("particles", "gl")), 0.9)
        self.assertLess(orange_share(headless("particles", "gl", "--no-sort")), 0.5)

    def test_the_curve_has_its_symmetry(self) -> None:
        """Its second half is the first one turned round only if all links compose rightly."""
        picture = headless("transforms", "gl")
        self.assertLess(np.abs(picture - picture[::-1, ::-1]).mean(), 2)

    def test_it_shows_progress_and_says_what_it_did(self) -> None:
        ours, theirs = pty.openpty()
        with (open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal,
              tempfile.NamedTemporaryFile(suffix=".png") as file):
            printed = subprocess.check_output(
                command("transforms", "--headless", "--frames", "2", "-o", file.name),
                stderr=terminal, text=True, timeout=300)
            terminal.close()
            self.assertIn(b"\rupsweep-transforms: 0 of 2 frames", screen.read(4096))
        self.assertRegex(printed, rf"\ADrew 2 frames of 65536 links at {WIDTH} x {HEIGHT} on .+\n"
                                  rf"Wrote the last frame to {file.name}.\n\Z")

    def test_a_picture_has_standard_output_to_itself(self) -> None:
        result = subprocess.run(command("transforms", "--headless", "-o", "-"), check=True,
                                capture_output=True, timeout=300)
        self.assertRegex(result.stdout, rb"(?s)\A\x89PNG.*IEND....\Z")
        self.assertIn(b"Drew 1 frame of", result.stderr)

    def test_refusals(self) -> None:
        for flags, exit_code, cause in (
            ("", 1, "--headless needs none"),
            ("--headless --particles 0", 2, "--particles: 0 is not from 1"),
            ("--headless --particles 2000000 --limits minimum", 1, "the device binds 16777216"),
            ("--headless -o absent/picture.png", 1, "its directory does not exist"),
        ):
            result = subprocess.run(command("particles", *flags.split()), env=without_display(),
                                    capture_output=True, text=True, timeout=300)
            self.assertEqual(result.returncode, exit_code, result.stderr)
            self.assertRegex(result.stderr, rf"\Aupsweep-particles: .*{cause}.*\n\Z")


class Tour(unittest.TestCase):
    def test_it_has_the_devices_the_results_and_the_next_steps(self) -> None:
        printed = subprocess.check_output(
            [Path(__file__).parents[2] / "apps/demos/tour", f"{os.environ['UPSWEEP_BIN']}/upsweep"],
            text=True, timeout=300)
        devices, results, steps = printed.split("\n\n")
        self.assertRegex(devices, r"\ADevices:(\n  --api \w+ --device \d+: .+){3,}\Z")
        for api in APIS:
            self.assertRegex(results, rf"\n  {api} +3 4 8 9 14 23 25 31\n")
        self.assertIn("upsweep parity", steps)


class InWindow(unittest.TestCase):
    """Looks at the screen itself. With no window manager, a window lies at its corner."""

    def setUp(self) -> None:
        server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0",
             f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.terminate)
        assert server.stdout
        self.display = ":" + server.stdout.readline().strip()
        self.env = without_display() | {"DISPLAY": self.display}

    def start(self, demo: str, *flags: str) -> "subprocess.Popen[bytes]":
        program = subprocess.Popen(command(demo, "--validate", *flags), env=self.env)
        self.addCleanup(program.wait)
        self.addCleanup(program.kill)
        return program

    def press(self, key: str) -> None:
        subprocess.run(["xdotool", "key", key], env=self.env, check=True)

    def wait_for(self, program: "subprocess.Popen[bytes]", picture: Picture) -> None:
        deadline = time.monotonic() + 180
        while not agree(pixels_of(ImageGrab.grab(xdisplay=self.display)), picture):
            self.assertIsNone(program.poll(), "the demo has ended")
            self.assertLess(time.monotonic(), deadline, "the picture did not appear")
            time.sleep(0.2)

    def test_each_api_shows_the_picture_and_obeys_keys(self) -> None:
        ordered, unordered = headless("particles", "gl"), headless("particles", "gl", "--no-sort")
        self.assertFalse(agree(ordered, unordered))
        for api in APIS:
            program = self.start("particles", "--paused", "--api", api)
            self.wait_for(program, ordered)
            self.press("s")
            self.wait_for(program, unordered)
            self.press("Escape")
            self.assertEqual(program.wait(60), 0, api)

    def test_a_counted_run_ends_on_the_headless_picture(self) -> None:
        for api in APIS:
            with self.subTest(api), tempfile.NamedTemporaryFile(suffix=".png") as file:
                program = self.start("transforms", "--api", api, "--frames", "3", "-o", file.name)
                self.assertEqual(program.wait(300), 0)
                with Image.open(file.name) as image:
                    self.assertTrue(
                        agree(pixels_of(image), headless("transforms", "gl", "--frames", "3")))
