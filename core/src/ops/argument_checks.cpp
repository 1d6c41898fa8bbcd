#include "ops/argument_checks.hpp"

#include <string_view>

#include "kernel/ranges.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::internal {
namespace {

Result<void> check_extent(const RangeUse& use) {
    if (use.bytes == 0) {
        return {};
    }
    if (!is_given(use.range)) {
        return invalid(use.name, "is null, and the call needs ", use.bytes, " bytes of it");
    }
    if (use.range.offset % use.item_bytes != 0) {
        return invalid(use.name, "offset ", use.range.offset, " is not a multiple of ",
                       use.item_bytes);
    }
    if (use.range.size == UINT64_MAX) {
        return invalid(use.name, "its size is VK_WHOLE_SIZE; give the number of bytes");
    }
    if (use.range.size < use.bytes) {
        return invalid(use.name, "has ", use.range.size, " bytes, and the call needs ", use.bytes);
    }
    if (use.range.offset > UINT64_MAX - use.bytes) {
        return too_large(use.name, "its offset and size overflow 64 bits");
    }
    return {};
}

bool overlap(const RangeUse& one, const RangeUse& other) {
    return one.bytes != 0 && other.bytes != 0 && one.range.buffer == other.range.buffer &&
           one.range.offset < other.range.offset + other.bytes &&
           other.range.offset < one.range.offset + one.bytes;
}

Result<void> check_apart(const RangeUse& written, const RangeUse& other) {
    if (!overlap(written, other) || std::string_view(written.interleaves_with) == other.name) {
        return {};
    }
    if (std::string_view(written.may_replace) != other.name) {
        return invalid(written.name, "overlaps ", other.name);
    }
    if (written.range.offset != other.range.offset) {
        return invalid(written.name, "overlaps ", other.name,
                       " in part; they must be identical or disjoint");
    }
    return {};
}

}  // namespace

Result<void> check_ranges(std::initializer_list<RangeUse> uses) {
    for (const RangeUse& use : uses) {
        UPSWEEP_TRY(check_extent(use));
    }
    for (const RangeUse& use : uses) {
        for (const RangeUse& other : uses) {
            if (use.written && &use != &other) {
                UPSWEEP_TRY(check_apart(use, other));
            }
        }
    }
    return {};
}

Result<void> check_count(std::uint64_t count, std::uint64_t max_count) {
    if (count > max_count) {
        return too_large("count", count, " is more than max_count(), which is ", max_count);
    }
    return {};
}

Result<void> check_declared(const char* name, bool given, bool declared, const char* option) {
    if (given && !declared) {
        return invalid(name, "was given, but the operation was created without ", option);
    }
    return {};
}

Result<void> check_value(const char* name, const Value& value, std::uint64_t element_bytes) {
    if (value.bytes() != element_bytes) {
        return invalid(name, "has ", value.bytes(), " bytes, and an element has ", element_bytes);
    }
    return {};
}

Result<void> check_initial_value(const Initial& initial, std::uint64_t element_bytes) {
    const Value* value = std::get_if<Value>(&initial);
    return value == nullptr ? Result<void>{} : check_value("initial", *value, element_bytes);
}

RangeUse reads_initial(const Initial& initial, std::uint64_t element_bytes) {
    const Range* range = std::get_if<Range>(&initial);
    return range == nullptr ? RangeUse{} : reads("initial", *range, element_bytes);
}

}  // namespace upsweep::internal
