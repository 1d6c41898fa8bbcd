find_program(UPSWEEP_SPIN spin REQUIRED)

# Searches all runs of a model with these switches, and expects the verdict.
function(upsweep_check_model model verdict)
    string(JOIN _ name model ${model} ${ARGN})
    string(TOLOWER ${name} name)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE switches)
    set(directory ${CMAKE_CURRENT_BINARY_DIR}/${name})
    file(MAKE_DIRECTORY ${directory})
    add_test(NAME ${name}
        COMMAND ${UPSWEEP_SPIN} ${switches} -run -O0 -a -n -w20 ${CMAKE_CURRENT_SOURCE_DIR}/${model}.pml
        WORKING_DIRECTORY ${directory})
    set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION ${verdict})
    if(verdict STREQUAL right)
        set_tests_properties(${name} PROPERTIES
            FAIL_REGULAR_EXPRESSION "Search not completed;search depth too small")
    endif()
endfunction()

set(right "errors: 0")
set(wrong "pan:1: assertion violated")
set(endless "pan:1: acceptance cycle")

upsweep_check_model(look_back ${right})
upsweep_check_model(look_back ${right} IN_ORDER)
upsweep_check_model(look_back ${right} IN_PLACE)
upsweep_check_model(look_back ${right} IN_PLACE IN_ORDER)
upsweep_check_model(look_back ${endless} WAITS_FOR_EVER)
upsweep_check_model(look_back ${wrong} TRUSTS_ONE_WORD)
upsweep_check_model(look_back ${wrong} MIXES_WRITERS)
upsweep_check_model(look_back ${wrong} IN_PLACE HELPS_IN_PLACE)
upsweep_check_model(look_back ${wrong} SWAPS_OPERANDS)
upsweep_check_model(look_back ${wrong} IN_PLACE TRUSTS_INPUT)
upsweep_check_model(look_back ${wrong} IN_PLACE LACKS_FENCE)
upsweep_check_model(stateless ${right})
upsweep_check_model(stateless ${endless} WAITS_FOR_EVER)
upsweep_check_model(stateless ${wrong} WIPES_ONE_WORD)
