#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <type_traits>

#include "upsweep/result.hpp"

/// Returns the error of a failed `Result` from the calling function.
#define UPSWEEP_TRY(outcome)                                   \
    if (const auto& upsweep_tried = (outcome); !upsweep_tried) \
    return ::upsweep::internal::copy_of(upsweep_tried.error())

/// Compilers then keep the code that leads to such a function small.
#ifdef __GNUC__
#define UPSWEEP_COLD [[gnu::cold]]
#else
#define UPSWEEP_COLD
#endif

namespace upsweep::internal {

/// A string or an integer in a message.
class MessagePart {
public:
    MessagePart(const char* text) : text_(text) {}
    MessagePart(std::string_view text)
        : text_(text.data()), number_(text.size()), kind_(Kind::view) {}
    MessagePart(const std::string& text) : text_(text.c_str()) {}
    template <typename Integer, typename = std::enable_if_t<std::is_integral_v<Integer>>>
    MessagePart(Integer number)
        : number_(static_cast<std::uint64_t>(number)),
          kind_(std::is_signed_v<Integer> ? Kind::signed_number : Kind::unsigned_number) {}

    void append_to(std::string& message) const;

private:
    enum class Kind : std::uint8_t { c_string, view, signed_number, unsigned_number };

    const char* text_ = nullptr;
    /// Or the length of a view.
    std::uint64_t number_ = 0;
    Kind kind_ = Kind::c_string;
};

// These are not inline, since refusals would otherwise be half of a host's code.
UPSWEEP_COLD Error copy_of(const Error& error);
UPSWEEP_COLD Error join_error(ErrorCode code, std::string_view subject,
                              std::initializer_list<MessagePart> cause);

// NOLINTBEGIN(performance-unnecessary-value-param): literals of all lengths then share an instance.

/// "subject: cause".
template <typename... Parts>
Error make_error(ErrorCode code, std::string_view subject, Parts... cause) {
    return join_error(code, subject, {cause...});
}

template <typename... Parts>
Error invalid(std::string_view subject, Parts... cause) {
    return make_error(ErrorCode::invalid_argument, subject, cause...);
}

template <typename... Parts>
Error unsupported(std::string_view subject, Parts... cause) {
    return make_error(ErrorCode::unsupported, subject, cause...);
}

template <typename... Parts>
Error too_large(std::string_view subject, Parts... cause) {
    return make_error(ErrorCode::too_large, subject, cause...);
}

// NOLINTEND(performance-unnecessary-value-param)

}  // namespace upsweep::internal
