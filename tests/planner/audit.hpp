#pragma once

#include <gtest/gtest.h>

#include "planned.hpp"

namespace upsweep::test {

/// The call is accepted with no allocation. Its steps keep within the device's limits and the
/// call's ranges, cover their elements, and have a barrier between each two.
testing::AssertionResult is_sound(const Planned& planned, const Call& call);

}  // namespace upsweep::test
