#pragma once

#include "upsweep/shader.hpp"
#include "verify/operators.hpp"

namespace upsweep::test {

/// One of the example operators, and its twin on the CPU.
struct Example {
    const CustomOperator* gpu = nullptr;
    verify::Operator cpu;
};

const Example& integer_maps();
const Example& bracket_counts();
const Example& matrices();
const Example& tags();

}  // namespace upsweep::test
