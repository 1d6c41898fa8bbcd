#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {

void MessagePart::append_to(std::string& message) const {
    switch (kind_) {
        case Kind::c_string:
            message += text_;
            break;
        case Kind::view:
            message.append(text_, static_cast<std::size_t>(number_));
            break;
        case Kind::signed_number:
            message += std::to_string(static_cast<std::int64_t>(number_));
            break;
        case Kind::unsigned_number:
            message += std::to_string(number_);
            break;
    }
}

Error copy_of(const Error& error) {
    return error;
}

Error join_error(ErrorCode code, std::string_view subject,
                 std::initializer_list<MessagePart> cause) {
    Error error = {code, std::string(subject) + ": "};
    for (const MessagePart& part : cause) {
        part.append_to(error.message);
    }
    return error;
}

}  // namespace upsweep::internal
