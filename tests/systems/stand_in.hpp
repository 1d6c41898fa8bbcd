#pragma once

#include <dlfcn.h>

#include <string_view>

namespace upsweep::test {

/// In place of the name of each device that a stand-in gives.
inline constexpr std::string_view stand_in_name = "stand-in";

template <typename Function>
auto erased(Function* function) {
    return reinterpret_cast<void (*)()>(function);
}

/// A function of this machine's own library, to which a stand-in passes what it accepts.
#define UPSWEEP_REAL(name) \
    reinterpret_cast<decltype(&(name))>(dlsym(dlopen(REAL_LIBRARY, RTLD_NOW), #name))

}  // namespace upsweep::test
