"""The command as `./dev cross` builds it: under Wine, under qemu, and linked for macOS. The
libraries for 32 bits."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
# The kernels and the shader tool come from the main build, and -O1 is quicker to compile.
CMAKE_FLAGS = ("-DUPSWEEP_WARNINGS_AS_ERRORS=ON", "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG",
               f"-DUPSWEEP_GENERATED_DIR={PROJECT}/build/generated",
               f"-DUPSWEEP_SHADER_TOOL={PROJECT}/build/bin/upsweep-shaders")


def output_of(*command: Any, **options: Any) -> bytes:
    done = subprocess.run(command, capture_output=True, timeout=1800, **options)
    if done.returncode != 0:
        said = (done.stdout + done.stderr).decode(errors="replace")
        raise AssertionError(f"{command} exited with {done.returncode}:\n{said[-8000:]}")
    return bytes(done.stdout)


def cross(system: str, name: str = "upsweep", *flags: str) -> Path:
    output_of(PROJECT / "dev", "cross", system, *CMAKE_FLAGS, *flags)
    return PROJECT / f"build-{system}/bin" / name


class Emulated(unittest.TestCase):
    command: list[Any]
    environment: dict[str, str]

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def upsweep(self, *arguments: str, **options: Any) -> bytes:
        return output_of(*self.command, *arguments, env=self.environment, cwd=self.folder,
                         **options)

    def columns_of_parity(self, *flags: str) -> set[str]:
        """Parity fails on a mismatch, but not for an API that is absent."""
        report = json.loads(self.upsweep("parity", "--json", *flags))
        return {run["device"] for run in report["runs"]}


class Windows(Emulated):
    @classmethod
    def setUpClass(cls) -> None:
        cls.command = ["wine", cross("windows", "upsweep.exe")]
        prefix = cls.enterClassContext(tempfile.TemporaryDirectory())
        cls.environment = os.environ | {"WINEPREFIX": prefix, "WINEDEBUG": "-all",
                                        "WINEDLLOVERRIDES": "mscoree,mshtml=", "LC_ALL": "C.UTF-8",
                                        "MESA_SHADER_CACHE_DISABLE": "true"}

        # Wine's services start here, or they would hold a test's pipes open.
        def quietly(*command: str) -> None:
            subprocess.run(command, env=cls.environment, check=True, timeout=300,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        quietly("wineserver", "--persistent")
        cls.addClassCleanup(quietly, "wineserver", "--kill")
        quietly("wineboot", "--init")

    def test_it_needs_only_dlls_of_windows_itself(self) -> None:
        headers = output_of("x86_64-w64-mingw32-objdump", "-p", self.command[-1]).decode()
        needed = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
        self.assertIn("kernel32", needed)
        self.assertLessEqual(needed, {"advapi32", "gdi32", "kernel32", "msvcrt", "opengl32",
                                      "shell32", "user32"})

    def go_through_cmd(self) -> None:
        """Wine kills a process that has exited but is slow to unload its drivers. cmd passes on the
        exit code that the program gave."""
        self.command = ["wine", "cmd", "/c", "Z:" + str(self.command[-1]).replace("/", "\\")]

    def test_parity_on_every_api(self) -> None:
        self.go_through_cmd()
        with self.assertRaisesRegex(AssertionError, "exited with 2"):
            self.columns_of_parity("--case", "none")
        self.assertEqual(self.columns_of_parity(), {"vulkan+subgroups", "vulkan", "gl", "gles"})

    def test_info_names_a_device_of_every_api(self) -> None:
        found = re.findall(r"--api (\w+) --device 0", self.upsweep("info").decode())
        self.assertEqual(found, ["vulkan", "gl", "gles"])

    def test_a_file_with_a_name_in_no_code_page_is_replaced(self) -> None:
        name = "données 数据/Σ 🙂.npy"
        (self.folder / name).parent.mkdir()
        np.save(self.folder / name, np.array([3, 1, 4], np.uint32))
        self.upsweep("scan", name, "-o", name)
        self.assertEqual(np.load(self.folder / name).tolist(), [3, 4, 8])
        self.assertEqual(list((self.folder / name).parent.iterdir()), [self.folder / name])

    def test_a_path_may_start_with_a_slash(self) -> None:
        np.save(self.folder / "a.npy", np.array([3, 1, 4], np.uint32))
        self.assertEqual(self.upsweep("reduce", str(self.folder / "a.npy")).strip(), b"8")

    def test_an_error_names_such_a_file(self) -> None:
        with self.assertRaisesRegex(AssertionError, "exited with 1:\nupsweep: .*数据.npy"):
            self.upsweep("scan", "数据.npy")

    def test_pipes_keep_line_ends_and_control_z(self) -> None:
        words = np.frombuffer(b"\r\n\x1a\n" + bytes(range(256)) * 400, np.uint32)
        sums = self.upsweep("scan", "-", "--type", "u32", "-o", "-", input=words.tobytes())
        self.assertTrue(sums == words.cumsum(dtype=np.uint32).tobytes())

    def test_an_operator_file_is_refused_with_the_reason(self) -> None:
        with self.assertRaisesRegex(AssertionError, "exited with 1:\n.*has no shader compiler"):
            self.upsweep("scan", "--values", "1", "--operator", "any.glsl")

    def test_bench_times_a_row(self) -> None:
        # Wine passes on no timer queries of ES.
        for api in ("vulkan", "gl"):
            table = self.upsweep("bench", "--api", api, "--filter", r"scan-u32/2\^16$").decode()
            self.assertRegex(table, rf"{api}/scan-u32/2\^16 +\d")

    def test_tune_prints_a_row(self) -> None:
        self.go_through_cmd()
        self.assertIn(b"return row;", self.upsweep("tune", "--api", "gl", "--seconds", "5"))


class Aarch64(Emulated):
    @classmethod
    def setUpClass(cls) -> None:
        mesa = output_of(PROJECT / "tests/vendors/unpack-mesa", "arm64").decode().strip()
        libraries = f"{mesa}/usr/lib/aarch64-linux-gnu:{mesa}/lib/aarch64-linux-gnu"
        cls.command = ["qemu-aarch64", "-L", mesa, "-E", f"LD_LIBRARY_PATH={libraries}",
                       cross("aarch64")]
        cls.environment = os.environ | {
            "VK_DRIVER_FILES": f"{mesa}/usr/share/vulkan/icd.d/lvp_icd.json",
            "__EGL_VENDOR_LIBRARY_FILENAMES": f"{mesa}/usr/share/glvnd/egl_vendor.d/50_mesa.json"}

    def test_parity_of_a_scan_on_vulkan(self) -> None:
        self.assertEqual(self.columns_of_parity("--api", "vulkan", "--case", "scan-u32"),
                         {"vulkan+subgroups", "vulkan"})

    def test_parity_of_reproducible_floats_on_es(self) -> None:
        self.assertEqual(self.columns_of_parity("--api", "gles", "--case", "scan-reproducible",
                                                "--algorithm", "multi-pass"), {"gles"})


class Macos(unittest.TestCase):
    def test_it_links_for_apple_silicon_with_only_the_system_library(self) -> None:
        # It is never run, so it is not optimized.
        command = cross("macos", "upsweep", "-DCMAKE_CXX_FLAGS_RELEASE=-O0 -fno-sanitize=all")
        headers = output_of("llvm-objdump", "--macho", "--private-header", "--dylibs-used",
                            command).decode()
        self.assertRegex(headers, r"ARM64 .* EXECUTE")
        self.assertEqual(re.findall(r"\S+\.dylib", headers), ["/usr/lib/libSystem.B.dylib"])


class Libraries(unittest.TestCase):
    def build(self, toolchain: str, *flags: str) -> Path:
        build = PROJECT / f"build-{toolchain}"
        output_of("cmake", "-S", PROJECT, "-B", build, "-G", "Ninja", *CMAKE_FLAGS, *flags,
                  "--toolchain", HERE / f"{toolchain}.cmake", "-DUPSWEEP_STANDALONE=ON")
        output_of("cmake", "--build", build, "--parallel", output_of("nproc").strip())
        return build / "backends/standalone"

    def test_they_link_for_32_bits_without_a_warning(self) -> None:
        folder = self.build("i686", "-DBUILD_SHARED_LIBS=ON",
                            "-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined")
        self.assertIn(b"elf32-i386",
                      output_of("llvm-objdump", "-f", folder / "libupsweep_standalone.so"))

    def test_they_compile_without_what_msvc_lacks(self) -> None:
        zig = output_of(PROJECT / "cmake/cross/find-zig").decode().strip()
        folder = self.build("like_msvc", f"-DUPSWEEP_ZIG={zig}")
        self.assertIn(b"coff-i386",
                      output_of("llvm-objdump", "-f", folder / "libupsweep_standalone.a"))


if __name__ == "__main__":
    unittest.main()
