#include "failure.hpp"

#include <algorithm>
#include <iostream>
#include <new>

namespace upsweep::cli {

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
