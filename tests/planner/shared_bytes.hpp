#pragma once

#include "fake_device.hpp"

namespace upsweep::test {

/// Of all the shared variables that the kernel's SPIR-V declares, with its parameters.
std::uint64_t shared_bytes_of(const KernelNote& kernel);

}  // namespace upsweep::test
