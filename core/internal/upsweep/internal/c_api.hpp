#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <utility>

#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"
#include "upsweep/upsweep.h"

// A backend's handles derive from these, so the common functions refer to no backend.
// NOLINTBEGIN(readability-identifier-naming)
struct upsweep_encoder {
    virtual ~upsweep_encoder() = default;
    virtual upsweep::Encoder& get() = 0;
};

struct upsweep_device {
    virtual ~upsweep_device() = default;
    [[nodiscard]] virtual const upsweep::Device& get() const = 0;
    [[nodiscard]] virtual std::unique_ptr<upsweep_encoder> create_encoder() const = 0;
};
// NOLINTEND(readability-identifier-naming)

/// What the C functions of the core and of the backends share.
namespace upsweep::internal::c {

template <typename ApiEncoder>
struct EncoderHandle final : upsweep_encoder {
    explicit EncoderHandle(ApiEncoder made) : encoder(std::move(made)) {}
    Encoder& get() override { return encoder; }

    ApiEncoder encoder;
};

template <typename ApiDevice, typename ApiEncoder>
struct DeviceHandle final : upsweep_device {
    explicit DeviceHandle(ApiDevice made) : device(std::move(made)) {}
    [[nodiscard]] const Device& get() const override { return device; }
    [[nodiscard]] std::unique_ptr<upsweep_encoder> create_encoder() const override {
        return std::make_unique<EncoderHandle<ApiEncoder>>(ApiEncoder(device));
    }

    ApiDevice device;
};

/// The status's code. A failure's message becomes `upsweep_last_error()`.
upsweep_status report(const Result<void>& status);

inline Error null(const char* name) {
    return invalid(name, "is null");
}

/// Hands what `make()` returns to the caller, inside a new `Handle`.
template <typename Handle, typename Opaque, typename Make>
upsweep_status create(const char* name, Opaque** handle, const Make& make) {
    if (handle == nullptr) {
        return report(null(name));
    }
    *handle = nullptr;
    auto made = make();
    if (!made) {
        return report(made.error());
    }
    *handle = new Handle{*std::move(made)};
    return UPSWEEP_OK;
}

/// A struct's size in the version that brought it. Callers of that version give this for ever.
template <typename Struct>
struct FirstSize;

/// No struct may end in padding, so that a new field always changes the size. Nor may padding lie
/// among later fields, where an older library would take it for a field that is set.
#define UPSWEEP_FIRST_ENDED_WITH(Struct, field)                                               \
    template <>                                                                               \
    struct FirstSize<Struct> {                                                                \
        static constexpr std::size_t bytes = offsetof(Struct, field) + sizeof(Struct::field); \
        static_assert(bytes % alignof(Struct) == 0);                                          \
    }

UPSWEEP_FIRST_ENDED_WITH(upsweep_capabilities, single_pass);
UPSWEEP_FIRST_ENDED_WITH(upsweep_vulkan_attach_info, pipeline_cache);
UPSWEEP_FIRST_ENDED_WITH(upsweep_gl_attach_info, get_proc_address);
// NOLINTBEGIN(bugprone-sizeof-expression): the field is the pointer.
UPSWEEP_FIRST_ENDED_WITH(upsweep_scan_options, custom);
UPSWEEP_FIRST_ENDED_WITH(upsweep_reduce_options, custom);
UPSWEEP_FIRST_ENDED_WITH(upsweep_histogram_options, custom);
// NOLINTEND(bugprone-sizeof-expression)
UPSWEEP_FIRST_ENDED_WITH(upsweep_compact_options, algorithm);
UPSWEEP_FIRST_ENDED_WITH(upsweep_sort_options, algorithm);
UPSWEEP_FIRST_ENDED_WITH(upsweep_scan_arguments, heads);
UPSWEEP_FIRST_ENDED_WITH(upsweep_reduce_arguments, gpu_count);
UPSWEEP_FIRST_ENDED_WITH(upsweep_compact_arguments, gpu_count);
UPSWEEP_FIRST_ENDED_WITH(upsweep_sort_arguments, gpu_count);
UPSWEEP_FIRST_ENDED_WITH(upsweep_top_k_options, indices);
UPSWEEP_FIRST_ENDED_WITH(upsweep_top_k_arguments, high_bit);
UPSWEEP_FIRST_ENDED_WITH(upsweep_key_runs_options, algorithm);
UPSWEEP_FIRST_ENDED_WITH(upsweep_key_runs_arguments, gpu_count);
UPSWEEP_FIRST_ENDED_WITH(upsweep_histogram_arguments, custom);
UPSWEEP_FIRST_ENDED_WITH(upsweep_dispatch_size_options, items_per_workgroup);
UPSWEEP_FIRST_ENDED_WITH(upsweep_dispatch_size_arguments, count);

/// Copies a caller's struct of any version, which starts with its size, into one of `bytes`.
Result<void> copy_in(const char* name, const void* given, std::size_t first_bytes, void* copy,
                     std::size_t bytes);

template <typename Struct>
Result<Struct> read(const char* name, const Struct* given) {
    Struct copy = {};
    UPSWEEP_TRY(copy_in(name, given, FirstSize<Struct>::bytes, &copy, sizeof copy));
    return copy;
}

inline Result<void> check_bits(const char* name, std::uint32_t bits, std::uint32_t known) {
    if ((bits & ~known) != 0) {
        return invalid(name, "has bits that mean nothing here: ", bits & ~known);
    }
    return {};
}

/// Applies the flags that all backends have, and refuses any other but `own_flags`.
template <typename AttachInfo>
Result<void> apply_flags(std::uint32_t flags, std::uint32_t own_flags, AttachInfo& info) {
    info.allow_subgroups = (flags & UPSWEEP_ATTACH_NO_SUBGROUPS) == 0;
    info.allow_single_pass = (flags & UPSWEEP_ATTACH_NO_SINGLE_PASS) == 0;
    info.debug_labels = (flags & UPSWEEP_ATTACH_DEBUG_LABELS) != 0;
    return check_bits("flags", flags,
                      own_flags | UPSWEEP_ATTACH_NO_SUBGROUPS | UPSWEEP_ATTACH_NO_SINGLE_PASS |
                          UPSWEEP_ATTACH_DEBUG_LABELS);
}

}  // namespace upsweep::internal::c
