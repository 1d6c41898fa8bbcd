#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "upsweep/internal/tuning.hpp"

namespace upsweep::tune {

using internal::Tuning;

/// One choice of a tuning row.
struct Field {
    /// As in C++, such as "one_word.flat.polling".
    std::string path;
    std::variant<bool*, std::uint32_t*, internal::Method*, internal::SinglePassUse*,
                 internal::TileShape*, internal::Polling*>
        place;

    /// The value as core/src/tuning writes it.
    [[nodiscard]] std::string text() const;
};

/// Every row has the same fields, in the same order.
std::vector<Field> fields_of(Tuning& row);

/// The statements that turn `from` into `to`, such as "row.tickets = false;".
std::vector<std::string> changes(Tuning from, Tuning to);

}  // namespace upsweep::tune
