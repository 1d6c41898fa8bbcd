#pragma once

#include "fake_device.hpp"

namespace upsweep::test {

/// Fills in `stored` and `read_only`, from the kernel's SPIR-V and its wiring.
void note_access(KernelNote& kernel);

}  // namespace upsweep::test
