#include "ops/custom_checks.hpp"

#include <array>

#include "upsweep/internal/errors.hpp"
#include "upsweep/internal/parts.hpp"

namespace upsweep::internal {
namespace {

constexpr std::array<const char*, max_custom_buffers> buffer_names = {
    "custom.buffers[0]", "custom.buffers[1]", "custom.buffers[2]", "custom.buffers[3]",
    "custom.buffers[4]", "custom.buffers[5]", "custom.buffers[6]", "custom.buffers[7]"};

Result<void> check_constants(const CustomUse& custom, const Value& constants) {
    const std::uint32_t declared = custom.declared.constant_bytes;
    if (constants.bytes() != declared && (custom.reads_constants || constants.bytes() != 0)) {
        return invalid("custom.constants", "has ", constants.bytes(),
                       " bytes, and the operation's options declare ", declared);
    }
    return {};
}

/// The host's block starts where its binding does, so no offset can be made up for.
Result<void> check_buffer(const char* name, const Range& range, std::uint64_t least_bytes,
                          const Capabilities& limits) {
    if (!is_given(range) || range.size == 0) {
        return invalid(name, "is null or empty, and the custom functions use that binding");
    }
    if (range.offset % limits.offset_alignment != 0) {
        return invalid(name, "offset ", range.offset, " is not a multiple of the device's ",
                       "offset_alignment, ", limits.offset_alignment);
    }
    if (range.size == UINT64_MAX) {
        return invalid(name, "its size is VK_WHOLE_SIZE; give the number of bytes");
    }
    if (range.size > limits.max_binding_bytes) {
        return too_large(name, range.size, " bytes are more than a binding's ",
                         limits.max_binding_bytes);
    }
    if (range.size % word_bytes != 0) {
        return invalid(name, "has ", range.size, " bytes, which is not a multiple of 4");
    }
    if (range.size < least_bytes) {
        return invalid(name, "has ", range.size, " bytes, and its block needs ", least_bytes);
    }
    return {};
}

}  // namespace

Result<void> check_replaced(const char* name, const Range& range, bool is_replaced,
                            const char* function) {
    if (is_replaced && is_given(range)) {
        return invalid(name, "was given, but the custom `", function, "` replaces it");
    }
    return {};
}

Result<void> check_ranges(std::initializer_list<RangeUse> uses, const CustomUse& custom,
                          const CustomArguments& given, const DeviceBackend& device,
                          std::uint64_t count) {
    UPSWEEP_TRY(check_constants(custom, given.constants));
    UPSWEEP_TRY(check_ranges(uses));
    std::array<RangeUse, max_custom_buffers> buffers = {};
    for (std::uint32_t number = 0; number < max_custom_buffers; ++number) {
        const char* name = buffer_names[number];
        const Range& range = given.buffers[number];
        if (is_given(range) && (custom.declared.bindings >> number & 1U) == 0) {
            return invalid(name,
                           "was given, but the operation has no custom file with that binding");
        }
        if (!UPSWEEP_HAS_CUSTOM || !custom.uses(number) || (count == 0 && range.size == 0)) {
            continue;
        }
        UPSWEEP_TRY(check_buffer(name, range, custom.declared.least_bytes[number],
                                 device.profile().capabilities));
        const RangeUse& buffer = buffers[number] = {name, range, range.size, custom.writes(number)};
        for (const RangeUse& other : uses) {
            UPSWEEP_TRY(check_ranges({buffer, other}));
        }
        for (std::uint32_t earlier = 0; earlier < number; ++earlier) {
            UPSWEEP_TRY(check_ranges({buffer, buffers[earlier]}));
        }
    }
    return {};
}

}  // namespace upsweep::internal
