#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "upsweep/gl.hpp"

namespace upsweep::test {

/// Stands between upsweep and the driver. Each thread has its own.
struct Spy {
    /// How often each function was called, by name without "gl".
    std::map<std::string, int> calls;
    /// A call that is dropped does nothing and returns 0, as every call to a lost context does.
    bool lost = false;
    /// Drops the call that brings this function's count to `dropped_call`.
    std::string dropped_function;
    int dropped_call = 0;
    /// What the driver and the spy itself have allocated during calls.
    std::uint64_t allocations = 0;
};

Spy& spy();

/// A loader whose functions report to `spy()`.
gl::Function spying_loader(const char* name);

}  // namespace upsweep::test
