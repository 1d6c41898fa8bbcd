"""Requests that are refused, and the commands that take no array."""

import json
import os
import re
import resource

from command import AFFINE_MAPS, APIS, CommandTest
from samples import varied


class Refusals(CommandTest):
    def test_wrong_usage(self) -> None:
        for line, cause in (
            ("", "no command"),
            ("scna --values 1", "scna: unknown command"),
            ("scan --values 1 --type f32 --monotone --resets 1", "excludes"),
            ("scan", "no input"),
            ("scan a.npy --values 1", "excludes"),
            ("reduce --values 1,2 --bogus 4", "--bogus: unknown flag"),
            ("compact a.npy --kepe lt:1", "--kepe: unknown flag"),
            ("scan --values [[1,2],[3,4]]", "the list must be flat"),
            ("scan --values [1,2", "does not end with ]"),
            ("scan --values 5000000000", "without --type: 5000000000 is outside the range of u32"),
            ("histogram --values 1", "--bins"),
            ("scan a.npy --offsets o.npy --resets 1", "excludes"),
            ("scan a.npy --resets 1 2", "'2' is a stray argument"),
            ("scan a.npy --raw", "--type"),
            ("scan - --heads -", "only one file can come from standard input"),
            ("scan a.npy b.npy", "b.npy"),
            ("scan a.npy -o ", "-o: the file name is empty"),
            ("scan --values 1 -o --exclusive", "-o: needs OUT, but is followed by the flag"),
            ("scan --values 1 --total --api gl", "--total: needs"),
            ("sort --values 1 --indices -o out.npy", "--indices: needs"),
            ("compact --values 1 --flags --no-subgroups", "--flags: needs"),
            ("bench --family amd,radeon", "'radeon' is not one of own|h100|nvidia|tegra|amd"),
            ("bench --filter --json", "--filter: needs"),
            ("scan a.npy --api metal", "'metal' is not one of vulkan|gl|gles"),
            ("scan a.npy --op add --operator f.glsl", "excludes"),
            ("scan a.npy --heads h.npy --resets 1", "excludes"),
            ("scan a.npy --axis 0 --gpu-count 1", "excludes"),
            ("scan a.npy --op argmax", "'argmax' is not one of"),
            ("scan a.npy --monotone --reverse", "excludes"),
            ("scan a.npy --strides 1", "--shape"),
            ("scan a.npy --shape 2 --strides 1 --in-place", "excludes"),
            ("scan --values 1,2 --shape 2 --strides 1,1", "got 2 numbers, and --shape has 1"),
            (f"scan --values 1 --shape {2**32},{2**32} --strides 0,0", "overflows"),
            ("reduce a.npy --axis 0 --offsets o.npy", "excludes"),
            ("reduce a.npy --op argmax --init 1", "exclude --init"),
            ("reduce - --offsets -", "only one file can come from standard input"),
            ("sort a.npy --top 1 --offsets o.npy", "excludes"),
            ("sort a.npy --top -1", "--top"),
            ("scan a.npy --components 3", "--components"),
            ("scan a.npy --gpu-count -1", "--gpu-count"),
            ("scan a.npy --gpu-count 4294967296", "outside the range of u32"),
            ("scan a.npy --resets 1,x", "--resets: 'x'"),
            ("scan --values 1 --init 1,2", "an element has 1"),
            ("compact a.npy", "--keep"),
            ("compact a.npy --keep lt:1 --flags f.npy", "--keep"),
            ("compact a.npy --keep is:1", "'is' is not one of eq|ne|lt|le|gt|ge"),
            ("compact --values 1 --keep lt:0.5", "'0.5' is not a number of type u32"),
            ("sort a.npy --payload v.npy", "--payload-out"),
            ("sort a.npy --payload-out w.npy", "--payload"),
            ("sort a.npy --bits 8", "LO:HI"),
            ("info --api gl", "--api"),
            ("parity --seed x", "--seed"),
            ("parity --case nope", "scan-u32"),
            ("bench --filter (", "filter"),
            ("scan a.npy --reverse --resets 1", "excludes"),
            ("scan a.npy --reverse --gpu-count 1", "excludes"),
            ("scan a.npy --heads h.npy --reproducible", "excludes"),
        ):
            self.assert_refused(line, 2, cause)

    def test_values_that_are_not_of_the_type(self) -> None:
        for item, value in (("u32", 2**32), ("i32", 2**31), ("i32", -2**31 - 1), ("u64", 2**64),
                            ("i64", 2**63), ("f32", 1e39), ("f64", "1e309"), ("u8", 256),
                            ("i16", -2**15 - 1), ("f16", 65520), ("bf16", 3.4e38)):
            self.assert_refused(f"scan --type {item} --values 1,{value}", 2, f"range of {item}")
        for text in ("-1", "1.5", "inf", "1,,2", ",1", "12abc", "0x"):
            self.assert_refused(f"scan --type u32 --values {text}", 2, "not a number of type u32")

    def test_arrays_that_do_not_fit_the_operation(self) -> None:
        self.save("rows.npy", varied((4, 17), "f4"))
        self.save("wide.npy", varied(4, "i8"))
        self.save("bytes.npy", varied(4, "u1"))
        self.save("turned.npy", varied((17, 4), "u4"))
        payload = "--payload-out w.npy --payload"
        for line, cause in (
            ("scan rows.npy --op affine2d", "shape (n, 6), not (4, 17)"),
            ("scan --values 1,2,3 --components 4", "3 items do not make whole rows"),
            ("scan wide.npy --components 4", "i64 is not supported"),
            ("scan rows.npy --heads bytes.npy", "4 head flags for 68 elements"),
            (f"reduce rows.npy --operator {AFFINE_MAPS}", "shape (n, 2)"),
            ("histogram rows.npy --bins 4", "f32 is not supported"),
            ("compact --values 1,2,3 --flags bytes.npy", "one row for each item"),
            ("compact rows.npy --flags bytes.npy", "has 68 bytes"),
            ("compact rows.npy --flags turned.npy", "one row for each item"),
            ("scan rows.npy --heads turned.npy", "of shape (17, 4) for elements of shape (4, 17)"),
            ("sort rows.npy --axis 0", "takes only the last"),
            ("sort rows.npy --axis -1 --top 18", "18 is more than the 17 keys"),
            ("reduce rows.npy --axis 2", "outside a shape of rank 2"),
            ("scan rows.npy --shape 4,16", "it has 68 items, and --shape (4, 16) has 64"),
            ("scan rows.npy --shape 4,17 --strides 18,1", "reach past its 68 items"),
            (f"scan rows.npy --shape 5 --strides {2**62}", "reach past its 68 items"),
            ("scan rows.npy --shape 2,2 --strides -1,2", "a negative stride"),
            ("scan rows.npy --shape 2,4 --strides 8,2 --components 4", "side by side"),
            ("scan turned.npy --components 4 --out-type u64", "--out-type"),
            ("scan wide.npy --type bf16", "i64 items, but --type says bf16"),
            (f"sort --values 1,2,3,4 {payload} bytes.npy", "has 1 bytes"),
            (f"sort --values 1,2 {payload} wide.npy", "one row for each item"),
        ):
            self.assert_refused(line, 1, cause)

    def test_wrong_offsets(self) -> None:
        for offsets, cause in (([0, 2, 1], "1 follows 2"), ([-1, 2], "-1 is outside 0 to 3"),
                               ([0, 2**32], "is outside 0 to 3"), ([0.0, 1], "integers, not f64"),
                               ([[0, 1]], "not (1, 2)"), (varied(0, "u4"), "not (0,)")):
            self.save("offsets.npy", offsets)
            self.assert_refused("reduce --values 1,2,3 --offsets offsets.npy", 1, cause)

    def test_refusals_of_the_library(self) -> None:
        self.save("out.npy", varied(3, "u4"))
        self.assert_refused("scan --values 1 --reproducible -o out.npy", 1, "reproducible")
        self.assert_refused("scan --values 1,2 --resets 2,1 -o out.npy", 1, "resets")
        self.assert_refused("scan --values 1 --out-type u8", 1, "output_type")
        self.assert_refused("scan --values 1 --monotone", 1, "monotone")
        self.assert_refused("scan --values 1 --device 99", 1, "device")
        self.assert_refused("sort --values 1 --algorithm one-workgroup", 1, "algorithm")

    def test_too_many_empty_lines_are_named(self) -> None:
        self.assert_refused(f"reduce --axis 1 --shape {2**40},0 --values ", 1,
                            f"the results of its {2**40} empty lines")

    def test_a_bad_directory_for_temporary_files_is_named(self) -> None:
        absent = self.directory / "absent"
        self.assert_refused("sort - --type u32", 1, f"TMPDIR={absent}: ", input="\0" * 2**20,
                            env=os.environ | {"TMPDIR": str(absent)})

    def test_a_mistake_in_an_operator_has_its_line(self) -> None:
        source = AFFINE_MAPS.read_text()
        (self.directory / "typo.glsl").write_text(source.replace("later.shift", "latter.shift"))
        self.assert_refused("scan --values 1,2 --operator typo.glsl", 1, "typo.glsl:15")

    def test_a_missing_driver_names_a_package(self) -> None:
        absent = str(self.directory / "absent.json")
        env = os.environ | {"VK_ICD_FILENAMES": absent, "VK_DRIVER_FILES": absent,
                            "__EGL_VENDOR_LIBRARY_FILENAMES": absent}
        self.assert_refused("scan --values 1", 1, "mesa-vulkan-drivers", env=env)
        self.assert_refused("scan --values 1 --api gles", 1, "libegl-mesa0", env=env)
        self.assert_refused("info", 1, "mesa-vulkan-drivers", env=env)

    def test_a_lack_of_memory_is_not_a_missing_driver(self) -> None:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

        for line in ("scan --values 1", "scan --values 1 --api gl", "info", "parity"):
            result = self.launch(line, preexec_fn=limit)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, r"upsweep: (parity: .*)?out of memory")
            self.assertNotIn("Debian", result.stdout + result.stderr)


class Information(CommandTest):
    def test_each_help_ends_with_an_example(self) -> None:
        commands = re.findall(r"(?m)^  ([a-z]+)  ", self.run_ok("--help"))
        self.assertIn("bench", commands)
        for command in ["", *commands]:
            *_, title, example = self.run_ok(f"{command} --help".strip()).strip().splitlines()
            self.assertEqual(title, "Example:")
            self.assertTrue(example.startswith(f"  upsweep {command}"))
            if "--values" in example:
                self.assertTrue(self.run_ok(example.removeprefix("  upsweep ")))

    def test_help(self) -> None:
        self.assertIn("compact", self.run_ok("--help"))
        self.assertIn("--payload-out", self.run_ok("sort --help"))
        self.assertRegex(self.run_ok("--version"), r"^upsweep \d+\.\d+\.\d+\n$")

    def test_parity_with_nothing_to_compare_shows_its_table_and_fails(self) -> None:
        result = self.launch("parity --device 99")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"scan-u32 +absent +absent +absent")
        self.assertIn("nothing to compare", result.stderr)

    def test_info_has_a_path_for_every_count(self) -> None:
        report = json.loads(self.run_ok("info --json"))
        for api in APIS:
            device = report[api]["devices"][0]
            self.assertGreaterEqual(device["limits"]["max_invocations"], 128)
            self.assertEqual(set(device["paths"]), {"scan", "compact", "sort"})
            for rows in device["paths"].values():
                self.assertEqual([row["from"] for row in rows],
                                 [1] + [row["to"] + 1 for row in rows[:-1]])
                self.assertTrue(all(row["reason"] and row["tile"] > 0 for row in rows))
            scan = device["paths"]["scan"]
            self.assertNotEqual(scan[0]["path"], scan[-1]["path"])

    def test_info_names_the_family_and_the_known_faults(self) -> None:
        device = json.loads(self.run_ok("info --json"))["gl"]["devices"][0]
        mesa = re.search(r"Mesa (\d+)", device["driver"])
        on_llvmpipe = "llvmpipe" in device["name"]
        self.assertEqual(device["family"] == "CPU", on_llvmpipe)
        self.assertEqual("loop-cap" in [fault["name"] for fault in device["faults"]],
                         on_llvmpipe and mesa is not None and int(mesa[1]) < 25)

    def test_info_shows_an_absent_api_beside_the_others(self) -> None:
        text = self.run_ok("info", env=os.environ | {"__EGL_VENDOR_LIBRARY_FILENAMES": "/absent"})
        self.assertRegex(text, r"(?s)--api vulkan --device 0: .*max_binding_bytes.*scan .* tile")
        self.assertRegex(text, r"--api gl: absent: .*libegl-mesa0")
