#pragma once

#include <dlfcn.h>

#include <initializer_list>

#include "driver.hpp"

namespace upsweep::standalone::detail {

/// A function of the first of the libraries that opens, or null. The library is never closed.
template <typename Pointer = GlProcedure>
Pointer find_function(const char* name, std::initializer_list<const char*> libraries) {
    for (const char* library : libraries) {
        if (void* handle = dlopen(library, RTLD_NOW | RTLD_LOCAL)) {
            return reinterpret_cast<Pointer>(dlsym(handle, name));
        }
    }
    return nullptr;
}

}  // namespace upsweep::standalone::detail
