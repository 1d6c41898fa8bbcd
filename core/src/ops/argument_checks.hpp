#pragma once

#include <cstdint>
#include <initializer_list>

#include "kernel/element.hpp"
#include "upsweep/result.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal {

/// What a call does with the first `bytes` bytes of a range.
struct RangeUse {
    const char* name = "";
    Range range = {};
    std::uint64_t bytes = 0;
    bool written = false;
    /// The name of the one range that may start at the same place.
    const char* may_replace = "";
    /// Its offset is a multiple of this.
    std::uint32_t unit_bytes = 4;
    /// The name of a range whose elements lie in the gaps between this one's.
    const char* interleaves_with = "";

    [[nodiscard]] constexpr RangeUse in_units_of(std::uint32_t bytes_of_unit) const {
        RangeUse use = *this;
        use.unit_bytes = bytes_of_unit;
        return use;
    }
};

constexpr RangeUse reads(const char* name, const Range& range, std::uint64_t bytes) {
    return {name, range, bytes, false};
}

constexpr RangeUse writes(const char* name, const Range& range, std::uint64_t bytes,
                          const char* may_replace = "") {
    return {name, range, bytes, true, may_replace};
}

/// Refuses missing, short, misaligned and overlapping ranges, and any with a size and no buffer.
Result<void> check_ranges(std::initializer_list<RangeUse> uses);

Result<void> check_count(std::uint64_t count, std::uint64_t max_count);

/// Refuses an argument that the operation was not created for. `option` would allow it.
Result<void> check_declared(const char* name, bool given, bool declared, const char* option);

/// Refuses segments that the layout does not call for, a count that was never set, and too many.
Result<void> check_segments(const Segments& segments, bool declared, std::uint64_t max_segments);

/// Those that a call reads of their offsets.
constexpr std::uint64_t offset_bytes(const Segments& segments) {
    return segments.count == 0 ? 0 : bytes_of_words(segments.count + 1);
}

/// Gives the bytes of an element that is made of these scalars. Refuses a value of another size,
/// and a number that would change.
Result<Value> convert_value(const char* name, const Value& value, Scalar scalar,
                            std::uint64_t element_bytes);

/// The same for a CPU value in `initial`. It also refuses one that `min` or `max` could not store.
Result<Initial> convert_initial(const Initial& initial, const Element& element);

/// The arguments as a plan takes them. They have passed their checks.
template <typename Arguments>
Arguments with_converted_initial(Arguments arguments, const Element& element) {
    arguments.initial = *convert_initial(arguments.initial, element);
    return arguments;
}

/// The initial value's range, if it lies on the GPU.
RangeUse reads_initial(const Initial& initial, std::uint64_t element_bytes);

}  // namespace upsweep::internal
