"""The operations against NumPy. Each launch compiles kernels, so each tries several flags."""

import json

import numpy as np

from command import AFFINE_MAPS, APIS, OPERATORS, CommandTest
from samples import npy_bytes, varied

COUNT = 20011


class Scan(CommandTest):
    def test_every_api(self) -> None:
        array = np.asfortranarray(varied((101, 199), ">u4"))
        (self.directory / "in.npy").write_bytes(npy_bytes(array, 3))
        for api in APIS:
            with self.subTest(api):
                self.run_ok(f"scan in.npy -o {api}.npy --api {api}")
                self.assert_file(f"{api}.npy", np.cumsum(array, dtype="u4").reshape(array.shape))

    def test_rank_0_and_empty(self) -> None:
        for array, total in ((np.array(7, "u4"), 12), (np.zeros((3, 0), "u4"), 5)):
            self.save("in.npy", array)
            self.run_ok("scan in.npy -o out.npy --init 5 --total total.npy")
            self.assert_file("out.npy", array + np.uint32(5))
            self.assert_file("total.npy", np.array(total, "u4"))

    def test_printed_values(self) -> None:
        self.assertEqual(self.run_ok("scan --values 0xFFFFFFFF,+2,010"), "4294967295 1 11\n")
        self.assertEqual(self.run_ok("scan --values "), "")
        self.assertEqual(
            self.run_ok("scan --values -5,3,-9 --type i64 --op min --exclusive --init -1"),
            "-1 -5 -5\n")

    def test_values_as_people_type_them(self) -> None:
        for values in ("1 2 3", "1, 2, 3", "[1,2,3]", "[1, 2, 3,]", "(1 2 3)", "1,2,3,"):
            self.assert_prints(f"scan --values {values} --op sum", "1 3 6")

    def test_values_choose_their_type(self) -> None:
        for flags, expected in (("1, -2", np.array([1, -2], "i4")),
                                ("2 0.25", np.array([2, 0.5], "f4")),
                                ("2,3 --type float64", np.array([2, 6], "f8")),
                                ("2,1e-50", np.array([2, 0], "f4"))):
            self.run_ok(f"scan -o out.npy --op prod --values {flags}")
            self.assert_file("out.npy", expected)

    def test_offsets_with_an_empty_segment_and_elements_outside(self) -> None:
        self.save("offsets.npy", [1, 3, 3, 6])
        line = "scan --values 9,1,2,3,4,5,9 --offsets offsets.npy"
        for api in APIS:
            self.assert_prints(f"{line} --api {api}", "9 1 3 3 7 12 9")
        self.assert_prints(f"{line} --exclusive --init 10 --gpu-count 1", "9 10 11 3 4 5 9")

    def test_counters_with_resets(self) -> None:
        printed = self.run_ok("scan --values 1,2,3,4 --type u64 --init 100 --resets 1,3,3 "
                              "--total total.npy --api gles --limits minimum --device 0 "
                              "--algorithm one-workgroup")
        self.assertEqual(printed, "101 2 5 4\n")
        self.assert_file("total.npy", np.array(4, "u8"))

    def test_an_axis_in_reverse(self) -> None:
        array = varied((5, 33, 7), "f8")
        self.save("in.npy", array)
        self.run_ok("scan in.npy -o out.npy --axis -2 --reverse --op max --in-place --api gl")
        self.assert_file("out.npy", np.maximum.accumulate(array[:, ::-1], axis=1)[:, ::-1])

    def test_heads_and_a_gpu_count(self) -> None:
        array = varied(COUNT, "i4")
        heads = np.zeros(COUNT, ">i8")
        heads[[10, 9000]] = 2**32, -2**63
        self.save("in.npy", array)
        self.save("heads.npy", heads)
        self.run_ok("scan in.npy -o out.npy --heads heads.npy --gpu-count 15000 "
                    "--algorithm single-pass --no-subgroups")
        *segments, rest = np.split(array, [10, 9000, 15000])
        sums = [np.cumsum(segment, dtype="i4") for segment in segments]
        self.assert_file("out.npy", np.concatenate([*sums, rest]))

    def test_heads_may_be_flat_or_lack_axes_of_one(self) -> None:
        self.save("in.npy", np.ones((2, 3, 1), "u4"))
        for shape in ((2, 3), (6,)):
            self.save("heads.npy", (np.arange(6) == 4).reshape(shape))
            self.assertEqual(self.run_ok("scan in.npy --heads heads.npy").split(), list("123412"))

    def test_vectors(self) -> None:
        printed = self.run_ok("scan --values 1,2,3,4,5,6,7,8 --components 4 --op mul "
                              "--init 1,10,100,1000 --total total.npy --api gles")
        self.assertEqual(printed, "1 20 300 4000\n5 120 2100 32000\n")
        self.assert_file("total.npy", np.array([5, 120, 2100, 32000], "u4"))

    def test_affine2d(self) -> None:
        self.save("in.npy", np.array([[0, 1, -1, 0, 5, 0], [2, 0, 0, 2, 1, 0]], "f4"))
        self.run_ok("scan in.npy -o out.npy --op affine2d --api gl")
        self.assert_file("out.npy", np.array([[0, 1, -1, 0, 5, 0], [0, 2, -2, 0, 5, 1]], "f4"))

    def test_reproducible_sums_drop_denormals_and_have_one_nan(self) -> None:
        self.run_ok("scan --type f32 --values 1e-40,1.5,-nan --reproducible -o out.npy")
        self.assert_file("out.npy", np.array([0, 1.5, np.nan], "f4"))

    def test_a_nan_propagates_through_a_maximum(self) -> None:
        self.assert_prints("scan --type f32 --op max --values 1,3,nan,5,4", "1 3 nan nan nan")

    def test_the_float_facts_of_the_manual(self) -> None:
        self.assert_prints("scan --type f32 --values -0,-0,1", "0 0 1")
        products = self.run_ok("scan --type f32 --op mul --values 0,1,1,1,1e30,1e30").split()
        self.assertEqual(products[:5], ["0"] * 5)
        self.assertIn(products[5], ("0", "nan", "-nan"))

    def test_a_monotone_sum_never_falls_and_a_zero_repeats_it(self) -> None:
        logits = np.random.default_rng(1).standard_normal(151936) * 4
        softmax = (np.exp(logits) / np.exp(logits).sum()).astype("f4")
        softmax[::3] = 0
        for values in (softmax, np.array([1, 0, 0, 0, .1, 0, 0, 0, .3, 0, 0, 0, 0], "f4")):
            self.save("in.npy", values)
            self.run_ok("scan in.npy -o out.npy --monotone")
            sums = np.load(self.directory / "out.npy")
            steps = np.diff(sums, prepend=0)
            self.assertGreaterEqual(steps.min(), 0)
            self.assertFalse(steps[values == 0].any())
            np.testing.assert_allclose(sums, np.cumsum(values, dtype="f8"), rtol=1e-5)

    def test_an_operator_that_lifts(self) -> None:
        tags = varied(COUNT, "u4")
        self.save("in.npy", tags)
        self.run_ok(f"scan in.npy -o out.npy --operator {OPERATORS}/odd_and_even.glsl")
        self.assert_file("out.npy", np.cumsum(np.stack([tags & 1, ~tags & 1], 1), 0, dtype="u4"))

    def test_a_file_with_a_load_needs_a_program(self) -> None:
        (self.directory / "load.glsl").write_text("uint load(uint index) { return index; }")
        self.assert_refused("scan --values 1 --operator load.glsl", 1, "takes only an operator")

    def test_loops_are_refused_on_a_driver_that_caps_them(self) -> None:
        report = json.loads(self.run_ok("info --json"))
        for api, command, printed in (("vulkan", "scan", "100000 999999937\n"),
                                      ("gl", "reduce", "999999937\n")):
            faults = [fault["name"] for fault in report[api]["devices"][0]["faults"]]
            result = self.launch(f"{command} --values 100000,100000 --api {api} "
                                 f"--operator {OPERATORS}/product_modulo.glsl")
            self.assertEqual(result.stdout, "" if "loop-cap" in faults else printed)
            self.assertEqual(result.returncode != 0, "loop-cap" in faults)
            self.assertEqual("65,535 iterations" in result.stderr, "loop-cap" in faults)


class Reduce(CommandTest):
    def test_every_api(self) -> None:
        array = varied(COUNT, "u8")
        self.save("in.npy", array)
        for api, count in zip(APIS, (12345, 0, 2**32 - 1)):
            with self.subTest(api):
                self.run_ok(f"reduce in.npy -o {api}.npy --api {api} --gpu-count {count}")
                self.assert_file(f"{api}.npy", array[:count].sum(dtype="u8"))

    def test_vectors_and_an_initial_value(self) -> None:
        printed = self.run_ok("reduce --values 1,2,3,4,5,6,7,8 --components 4 --init 0,10,20,30")
        self.assertEqual(printed, "6 18 30 42\n")

    def test_an_operator_keeps_its_order(self) -> None:
        self.save("in.npy", np.array([[2, 1], [3, 5], [10, 7]], "u4"))
        printed = self.run_ok(f"reduce in.npy --operator {AFFINE_MAPS} --api gl")
        self.assertEqual(printed, "60 87\n")


class Compact(CommandTest):
    def test_rows_by_flags_of_any_type_on_every_api(self) -> None:
        rows = varied((COUNT, 3), "f4")
        keep = varied(COUNT, "?")
        self.save("in.npy", rows)
        for api, flags in zip(APIS, (keep, keep.astype("u2") << 8, np.where(keep, 1e-300, -0.0))):
            with self.subTest(api):
                self.save("flags.npy", flags)
                self.run_ok(f"compact in.npy -o {api}.npy --flags flags.npy --api {api}")
                self.assert_file(f"{api}.npy", rows[keep])

    def test_comparisons(self) -> None:
        line = "compact --values -3,7,-1,0,9 --type i32 --gpu-count 4 --keep"
        for rule, kept in (("eq:9", ""), ("ne:0", "-3 7 -1\n"), ("lt:-1", "-3\n"),
                           ("ge:-1", "7 -1 0\n"), ("gt:-1", "7 0\n"), ("le:-1", "-3 -1\n")):
            self.assertEqual(self.run_ok(f"{line} {rule}"), kept)

    def test_comparisons_of_64_bits(self) -> None:
        for api, (dtype, bound) in zip(APIS, (("u8", 2**63), ("i8", -2**40), ("f8", -0.5))):
            array = varied(COUNT, dtype)
            self.save("in.npy", array)
            self.run_ok(f"compact in.npy -o out.npy --keep gt:{bound} --api {api}")
            self.assert_file("out.npy", array[array > np.array(bound, dtype)])

    def test_printed_floats_read_back_the_same(self) -> None:
        bits = varied(2000, "u4").view("f4")
        floats = np.append(bits[np.isfinite(bits)], np.array([-0.0, 1e-45, -np.inf], "f4"))
        self.save("in.npy", floats)
        line = "compact --keep ne:nan --type f32"
        printed = self.run_ok(f"{line} in.npy").split()
        self.assertEqual(np.array(printed, "f4").tobytes(), floats.tobytes())
        self.run_ok(f"{line} -o out.npy --values {','.join(reversed(printed))}")
        self.assert_file("out.npy", floats[::-1])


class Histogram(CommandTest):
    def test_every_api(self) -> None:
        for api, dtype in zip(APIS, ("u1", "i2", "?")):
            keys = varied((COUNT, 3), dtype)
            self.save("in.npy", keys)
            self.run_ok(f"histogram in.npy --bins 200 -o out.npy --offsets-out o.npy --api {api}")
            counts = np.bincount(keys[(keys >= 0) & (keys < 200)], minlength=200).astype("u4")
            self.assert_file("out.npy", counts)
            self.assert_file("o.npy", np.cumsum(np.pad(counts, (1, 0)), dtype="u4"))

    def test_no_keys_and_a_gpu_count(self) -> None:
        self.assert_prints("histogram --bins 2 --values []", "0 0")
        self.assert_prints("histogram --bins 2 --values 1,0,1,1 --gpu-count 3", "1 2")


class Sort(CommandTest):
    def test_payloads_on_every_api(self) -> None:
        keys = varied(COUNT, "i4") >> 26
        order = np.argsort(keys, kind="stable")
        self.save("in.npy", keys)
        payloads = (varied((COUNT, 4), "u1"), np.arange(COUNT), varied((COUNT, 4, 4), ">f4"))
        for api, payload in zip(APIS, payloads):
            with self.subTest(api):
                self.save("v.npy", np.asfortranarray(payload))
                self.run_ok(f"sort in.npy -o {api}.npy --payload v.npy --payload-out v.npy "
                            f"--api {api} --algorithm multi-pass")
                self.assert_file(f"{api}.npy", keys[order])
                self.assert_file("v.npy", payload[order])

    def test_bits_descending_and_a_gpu_count(self) -> None:
        printed = self.run_ok("sort --values 0x11,0x120,0x12,0x30,0x7F --bits 4:8 --descending "
                              "--gpu-count 4")
        self.assertEqual(printed.split(), [str(key) for key in (0x30, 0x120, 0x11, 0x12, 0x7F)])

    def test_special_floats(self) -> None:
        printed = self.run_ok("sort --type f32 --values nan,0,-0,inf,-nan,0.1,-inf")
        self.assertEqual(printed, "-inf 0 -0 0.1 inf nan -nan\n")
