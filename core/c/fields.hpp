#pragma once

#include <algorithm>
#include <optional>

#include "upsweep/internal/c_api.hpp"
#include "upsweep/types.hpp"

namespace upsweep::internal::c {

/// Turns fields into their C++ types, and keeps the first refusal.
class Fields {
public:
    /// C's constants have the values of the enumerators. `last` is the highest of them.
    template <typename Enum>
    Enum choice(const char* name, std::uint32_t value, std::uint32_t last) {
        if (value > last) {
            refuse(invalid(name, value, " is none of its constants"));
            return {};
        }
        return static_cast<Enum>(value);
    }

    Type type(std::uint32_t value) { return choice<Type>("type", value, UPSWEEP_TYPE_FLAG); }
    Op op(std::uint32_t value) { return choice<Op>("op", value, UPSWEEP_OP_ARGMAX); }
    Layout layout(std::uint32_t value) {
        return choice<Layout>("layout", value, UPSWEEP_LAYOUT_SEGMENTS);
    }
    Algorithm algorithm(std::uint32_t value) {
        return choice<Algorithm>("algorithm", value, UPSWEEP_ALGORITHM_ONE_WORKGROUP);
    }

    std::optional<Type> output_type(std::uint32_t has_one, std::uint32_t value) {
        if (!is_switched_on("output_type", has_one, value)) {
            return std::nullopt;
        }
        return choice<Type>("output_type", value, UPSWEEP_TYPE_FLAG);
    }

    /// Refuses a value whose switch is off, since it would be ignored.
    bool is_switched_on(const char* name, std::uint64_t has_one, std::uint64_t value) {
        if (has_one == 0 && value != 0) {
            refuse(invalid(name, "is set, and has_", name, " is not"));
        }
        return has_one != 0;
    }

    /// C cannot tell a 0 from an axis that was left alone.
    Settable<std::int32_t> axis(std::int64_t value) {
        if (value < INT32_MIN || value > INT32_MAX) {
            refuse(invalid("axis", value, " is outside any shape"));
        }
        return value == 0 ? Settable<std::int32_t>() : Settable(static_cast<std::int32_t>(value));
    }

    /// `dropped_axes` of the shape's `rank` have no stride.
    Strides strides(const char* name, const std::int64_t* items, std::size_t rank,
                    std::size_t dropped_axes = 0) {
        if (items != nullptr && rank == 0) {
            refuse(invalid(name, "need a shape"));
        }
        return items == nullptr || rank == 0 ? Strides() : Strides(items, rank - dropped_axes);
    }

    Span<std::uint64_t> list(const char* name, const std::uint64_t* items, std::size_t size) {
        if (items == nullptr && size != 0) {
            refuse(invalid(name, "is null, and its length is ", size));
        }
        return {items, size};
    }

    Value value(const char* name, const upsweep_value& given) {
        if ((given.data == nullptr) != (given.bytes == 0)) {
            refuse(invalid(name, "needs both data and bytes, or neither"));
        }
        return given.data == nullptr ? Value() : Value(given.data, given.bytes);
    }

    Initial initial(const upsweep_initial& given) {
        const Value on_cpu = value("initial", given.value);
        const Range on_gpu = range(given.range);
        if (on_gpu.buffer == 0 && on_gpu.size == 0) {
            return on_cpu.bytes() == 0 ? Initial() : on_cpu;
        }
        if (on_cpu.bytes() != 0) {
            refuse(invalid("initial", "has both a value and a range"));
        }
        return on_gpu;
    }

    CustomArguments custom(const upsweep_custom_arguments& given) {
        CustomArguments arguments;
        arguments.constants = value("custom.constants", given.constants);
        if (given.buffer_count > max_custom_buffers) {
            refuse(invalid("custom.buffer_count", given.buffer_count, " is more than ",
                           max_custom_buffers));
        } else if ((given.buffers == nullptr) != (given.buffer_count == 0)) {
            refuse(invalid("custom", "needs both buffers and buffer_count, or neither"));
        } else {
            std::transform(given.buffers, given.buffers + given.buffer_count,
                           arguments.buffers.begin(), range);
        }
        return arguments;
    }

    static Range range(const upsweep_range& given) {
        return {given.buffer, given.offset, given.size};
    }

    static Segments segments(const upsweep_segments& given) {
        return {range(given.offsets), given.count};
    }

    static std::optional<BitRange> bits(std::uint32_t low, std::uint32_t high) {
        return low == 0 && high == 0 ? std::nullopt : std::optional(BitRange{low, high});
    }

    [[nodiscard]] const Result<void>& status() const { return status_; }

private:
    void refuse(Error error) {
        if (status_) {
            status_ = std::move(error);
        }
    }

    Result<void> status_;
};

}  // namespace upsweep::internal::c
