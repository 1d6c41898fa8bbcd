#pragma once

#include <optional>
#include <string>
#include <utility>

namespace upsweep {

enum class ErrorCode {
    /// The call breaks a documented rule.
    invalid_argument = 1,
    /// The device, or this combination of options, cannot do it; or the build left it out.
    unsupported,
    /// A count or a size is past a stated limit.
    too_large,
    /// The driver ran out. Nothing leaked, and the call may be tried again. upsweep's own small CPU
    /// allocations use `operator new`, and it does not handle that failing.
    out_of_memory,
    /// Destroy everything, and attach to a new device.
    device_lost,
    /// No driver or device offers the API.
    unavailable,
    /// The driver failed in another way, or a shader did not compile.
    failed,
};

struct Error {
    ErrorCode code = ErrorCode::failed;
    /// One line that names the argument and the cause.
    std::string message;
};

/// A value, or the reason that there is none. Test it before using `*` or `->`.
template <typename T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() & { return *value_; }
    const T& operator*() const& { return *value_; }
    T&& operator*() && { return *std::move(value_); }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    /// Only after a failure.
    [[nodiscard]] const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_;
};

/// Success, or the reason for a failure. Success allocates nothing.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }
    /// Only after a failure.
    [[nodiscard]] const Error& error() const { return *error_; }

private:
    std::optional<Error> error_;
};

}  // namespace upsweep
