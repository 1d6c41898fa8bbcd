"""Narrow types and output types, against NumPy."""

import itertools

import numpy as np

from command import APIS, CommandTest
from samples import varied

COUNT = 5003
NAMES = {"u1": "u8", "i1": "i8", "u2": "u16", "i2": "i16", "u4": "u32", "i4": "i32",
         "u8": "u64", "i8": "i64", "f2": "f16", "f4": "f32"}


class NarrowTypes(CommandTest):
    def test_sums_and_products_widen_unless_asked_to_wrap(self) -> None:
        self.assert_prints("reduce --values 200,100,1,2 --type u8", "303")
        self.assert_prints("scan --values 30000,30000 --type i16", "30000 60000")
        self.assert_prints("reduce --values -100,100,100 --type i8 --op mul", "-1000000")
        self.assert_prints("reduce --values 200,100,1,2 --type u8 --out-type u8", "47")
        in_place = "scan --values 200,100 --type u8 --in-place"
        self.assert_refused(in_place, 2, "give --out-type u8")
        self.assert_prints(f"{in_place} --out-type u8", "200 44")
        self.assert_prints(f"{in_place} --op min", "200 100")

    def test_integers_into_floats(self) -> None:
        self.assert_prints("scan --values 200,100,255 --type u8 --out-type f32 --init 0.5",
                           "200.5 300.5 555.5")
        self.assert_prints("reduce --values -128,-128,3 --type i8 --out-type f16", "-253")
        self.assert_refused("scan --values 1 --out-type f32", 1, "it can become u32, u64, i64")

    def test_an_initial_extreme_must_fit_the_output(self) -> None:
        self.assert_refused("reduce --values 1 --type u8 --op max --init 256", 2, "range of u8")
        self.assert_refused("scan --values 1 --type i8 --op min --init -129", 2, "range of i8")
        self.assert_prints("reduce --values 1 --type u8 --op max --init 256 --out-type u16", "256")

    def test_half_floats_are_combined_in_f32(self) -> None:
        self.assert_prints("scan --type f16 --values 2048,1,1", "2048 2048 2050")
        self.assert_prints("reduce --type f16 --values 60000,60000,-60000", "60000")

    def test_a_u16_array_may_be_bfloat16(self) -> None:
        self.save("in.npy", np.array([0x4380, 0x3F80, 0x3F80], ">u2"))
        self.run_ok("scan in.npy --type bf16 -o out.npy --init -0.5 --total total.npy")
        self.assert_file("out.npy", np.array([0x4380, 0x4380, 0x4381], "u2"))
        self.assert_file("total.npy", np.array(257.5, "f4"))

    def test_booleans_are_counted_in_u32(self) -> None:
        self.save("in.npy", np.ones(1000, "?"))
        self.run_ok("reduce in.npy -o out.npy")
        self.assert_file("out.npy", np.array(1000, "u4"))

    def test_bytes_into_a_wider_type_between_byte_heads(self) -> None:
        self.save("heads.npy", np.array([0, 0, -128, 0, 0], "i1"))
        self.assert_prints("scan --values -100,-100,127,127,1 --type i8 --out-type i64 --api gles "
                           "--heads heads.npy", "-100 -200 127 254 255")

    def test_every_half_float_is_printed_so_that_it_reads_back(self) -> None:
        bits = np.arange(2**16, dtype="u2")
        high_halves = bits.astype("u4") << 16
        for name, exact in (("f16", bits.view("f2")), ("bf16", high_halves.view("f4"))):
            numbers = bits[~np.isnan(exact)]
            numbers.tofile(self.directory / "in.bin")
            self.save("all.npy", np.ones(len(numbers), "?"))
            printed = np.array(self.run_ok(f"compact in.bin --type {name} --flags all.npy").split())
            if name == "f16":
                self.assertEqual(printed.astype("f2").tobytes(), numbers.tobytes())
                self.assertEqual(printed[0x2E66], "0.1")
            self.save("all.npy", np.ones(len(numbers[::11]), "?"))
            self.run_ok(f"compact --type {name} --flags all.npy -o out.npy "
                        f"--values {','.join(printed[::11])}")
            self.assertEqual(np.load(self.directory / "out.npy").tobytes(), numbers[::11].tobytes())

    def test_numbers_round_to_the_nearest_even_half_float(self) -> None:
        # By way of f32, the third would become a tie.
        numbers = [2049, 2051, 2049.00001, 2049.001, 65519.9, 3e-8, 8.9e-8, 6.1e-5, -np.inf, np.nan]
        self.save("all.npy", np.ones(len(numbers), "?"))
        self.run_ok("compact --type f16 --flags all.npy -o out.npy "
                    f"--values {','.join(map(str, numbers))}")
        self.assert_file("out.npy", np.array(numbers, "f2"))
        self.assert_prints("sort --type bf16 --values 257,257.000001,-nan", "256 258 -nan")

    def test_every_narrow_type_in_every_operation(self) -> None:
        for code, api in zip(("u1", "i1", "u2", "i2", "f2", "?"), itertools.cycle(APIS)):
            with self.subTest(code):
                array = varied(COUNT, code)
                self.save("in.npy", array)
                result = "u4" if code == "?" else code
                flags = f"in.npy -o out.npy --api {api}"
                self.run_ok(f"scan {flags}")
                self.assert_file("out.npy", np.cumsum(array, dtype="u4" if code == "?" else None))
                self.run_ok(f"reduce {flags} --op max")
                self.assert_file("out.npy", array.max().astype(result))
                self.run_ok(f"reduce {flags} --op argmin")
                self.assert_file("out.npy", np.array(array.argmin(), "u4"))
                self.run_ok(f"compact {flags} --keep gt:0")
                self.assert_file("out.npy", array[array > 0])
                self.run_ok(f"sort {flags}")
                self.assert_file("out.npy", np.sort(array))
                self.run_ok(f"runs {flags}")
                self.assert_file("out.npy", array[np.append(True, array[1:] != array[:-1])])

    def test_output_types(self) -> None:
        for source, result in (("u1", "u2"), ("u1", "u8"), ("i1", "i4"), ("u2", "u4"), ("i2", "i8"),
                               ("u4", "u8"), ("i4", "i8"), ("f2", "f4"), ("?", "u1"), ("?", "i8")):
            with self.subTest((source, result)):
                array = varied(COUNT, source)
                self.save("in.npy", array)
                self.run_ok(f"scan in.npy -o out.npy --out-type {NAMES[result]}")
                self.assert_file("out.npy", np.cumsum(array, dtype=result))
                self.run_ok(f"reduce in.npy -o out.npy --out-type {NAMES[result]} --init 2")
                self.assert_file("out.npy", array.sum(dtype=result, initial=2))

    def test_the_identity_is_that_of_the_output(self) -> None:
        self.assert_prints("scan --values 5,3 --type i8 --op min --exclusive", "127 5")
        self.assert_prints("reduce --type i16 --op max --values ", "-32768")
        self.run_ok("scan --type i8 --op min --total total.npy --values ")
        self.assert_file("total.npy", np.array(127, "i4"))
