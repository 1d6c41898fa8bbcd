#include "failure.hpp"

#include <algorithm>
#include <iostream>
#include <new>

namespace upsweep::cli {
namespace {

/// A loader skips, with no word, a driver that it has no room to map. One with LLVM takes 200 MiB.
constexpr std::size_t driver_room_mib = 512;

bool has_room_for_a_driver() {
    void* volatile room = ::operator new(driver_room_mib << 20, std::nothrow);
    const bool found = room != nullptr;
    ::operator delete(room);
    return found;
}

}  // namespace

std::string cause_of(const Error& error) {
    if (error.code == ErrorCode::unavailable && !has_room_for_a_driver()) {
        return fmt::format(
            "out of memory: no driver could be loaded in the less than {} MiB that are left to "
            "this process; free some, or raise its limit",
            driver_room_mib);
    }
    return error.message;
}

void warn(std::string_view message) {
    std::cerr << "upsweep: warning: " << message << '\n';
}

int exit_code_of(std::string_view program, const std::function<void()>& body) {
    const auto report = [program](std::string message, int exit_code) {
        std::replace(message.begin(), message.end(), '\n', ' ');
        std::cerr << program << ": " << message << '\n';
        return exit_code;
    };
    try {
        body();
        return 0;
    } catch (const UsageError& error) {
        return report(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report("out of memory", 1);
    } catch (const std::exception& error) {
        return report(error.what(), 1);
    }
}

}  // namespace upsweep::cli
