# The example `name` must print exactly these lines.
function(upsweep_test_example test name)
    list(JOIN ARGN "\n" lines)
    add_test(NAME ${test} COMMAND upsweep-example-${name})
    set_tests_properties(${test} PROPERTIES PASS_REGULAR_EXPRESSION "^${lines}\n$")
endfunction()

upsweep_test_example(first_scan first-scan "0 3 4 8 9 14 23 25 ")
upsweep_test_example(example_operations operations
    "scan" " 0 3 4 8" " 9"
    "segmented scan" " 3 4 4 5 10"
    "tensor scan" " 1 2 3 11 22 33"
    "reduce" " 4.5"
    "compact" " 3 4 5" " 3"
    "sort" " 1 1 3 4" " 20 40 10 30"
    "top k" " 9 4" " 1 2"
    "runs of keys" " 7 2 7" " 0 2 5 6" " 3"
    "histogram" " 0 2 0 1" " 0 0 2 2 3"
    "dispatch size" " 3 1 1"
    "custom operator" " 2 1 6 7")
upsweep_test_example(example_summed_area summed-area
    "1 10 200 255" "3 30 400 510" "6 60 600 765"
    "5 50 400 510" "12 120 800 1020" "21 210 1200 1530")
upsweep_test_example(example_binning binning
    "tile 2: splats 0 to 2, weight 18"
    "tile 5: splats 2 to 3, weight 8"
    "tile 7: splats 3 to 6, weight 37"
    "workgroups 3 1 1")
upsweep_test_example(example_sampling sampling
    "0: token 31999" "0.49: token 31999" "0.51: token 7" "0.81: token 1234" "0.999999: token 1234")
upsweep_test_example(example_triangles triangles
    "tile 0: 0 from 0, 20 from 64, 40 from 128, 60 from 164, 165 pixels"
    "tile 1: 40 from 0, 60 from 12, 19 pixels"
    "tile 2: 40 from 0, 60 from 12, 19 pixels"
    "tile 3: 40 from 0, 60 from 4, 80 from 53, 117 pixels")
