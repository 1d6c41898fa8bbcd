#pragma once

#include <new>
#include <string>

#include "upsweep/result.hpp"

namespace upsweep::verify {

/// The library's message, unless a lack of memory has made a driver seem absent.
inline std::string cause_of(const Error& error) {
    // A loader skips, with no word, a driver that it has no room to map. One with LLVM takes 200
    // MiB.
    constexpr std::size_t driver_room_mib = 512;
    if (error.code != ErrorCode::unavailable) {
        return error.message;
    }
    void* volatile room = ::operator new(driver_room_mib << 20, std::nothrow);
    const bool has_room = room != nullptr;
    ::operator delete(room);
    return has_room ? error.message
                    : "out of memory: no driver could be loaded in the less than " +
                          std::to_string(driver_room_mib) +
                          " MiB that are left to this process; free some, or raise its limit";
}

}  // namespace upsweep::verify
