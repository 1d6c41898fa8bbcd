#include "tuning/rules.hpp"

namespace upsweep::internal {

const char* flaw_of(const Tuning& row) {
    return rules::flaw_of(row);
}

}  // namespace upsweep::internal
