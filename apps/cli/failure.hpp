#pragma once

#include <fmt/core.h>

#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "upsweep/result.hpp"
#include "verify/absence.hpp"

namespace upsweep::cli {

/// Ends the command with exit code 1.
class Failure : public std::runtime_error {
public:
    template <typename... Arguments>
    explicit Failure(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}
};

/// Ends the command with exit code 2.
class UsageError : public Failure {
public:
    using Failure::Failure;
};

/// Something is larger than the device takes.
class SizeFailure : public Failure {
public:
    using Failure::Failure;
};

[[noreturn]] inline void fail(const Error& error) {
    if (error.code == ErrorCode::too_large || error.code == ErrorCode::out_of_memory) {
        throw SizeFailure("{}", error.message);
    }
    throw Failure("{}", verify::cause_of(error));
}

inline void require(const Result<void>& status) {
    if (!status) {
        fail(status.error());
    }
}

template <typename T>
T require(Result<T> result) {
    if (!result) {
        fail(result.error());
    }
    return *std::move(result);
}

/// One line on standard error, after which the command goes on.
void warn(std::string_view message);

/// Runs a program's body. What it throws becomes one line on standard error.
int exit_code_of(std::string_view program, const std::function<void()>& body);

}  // namespace upsweep::cli
