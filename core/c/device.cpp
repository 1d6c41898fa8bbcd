#include <array>

#include "upsweep/internal/c_api.hpp"

namespace c = upsweep::internal::c;

namespace {

// Not a string: a thread-local with a destructor keeps a plug-in from unloading.
thread_local std::array<char, 1024> last_error = {};

/// Gives the size that a caller's struct states.
upsweep::Result<std::size_t> size_of(const char* name, const void* given, std::size_t first_bytes) {
    // Far above any real struct, so that a size left uninitialized is seldom followed.
    constexpr std::size_t largest_size = 1024;
    if (given == nullptr) {
        return c::null(name);
    }
    decltype(upsweep_capabilities::struct_size) size = 0;
    std::memcpy(&size, given, sizeof size);
    if (size < first_bytes || size > largest_size) {
        return upsweep::internal::invalid(name, "struct_size is ", size,
                                          "; set it to the struct's sizeof");
    }
    return size;
}

}  // namespace

static_assert(UPSWEEP_ERROR_INVALID_ARGUMENT ==
                  static_cast<int>(upsweep::ErrorCode::invalid_argument) &&
              UPSWEEP_ERROR_FAILED == static_cast<int>(upsweep::ErrorCode::failed));

static_assert(UPSWEEP_API_VULKAN == static_cast<int>(upsweep::Api::vulkan) &&
              UPSWEEP_API_GL == static_cast<int>(upsweep::Api::gl) &&
              UPSWEEP_API_GLES == static_cast<int>(upsweep::Api::gles));

uint32_t upsweep_version() {
    return UPSWEEP_VERSION_NUMBER;
}

upsweep_status c::report(const Result<void>& status) {
    if (status) {
        return UPSWEEP_OK;
    }
    last_error[status.error().message.copy(last_error.data(), last_error.size() - 1)] = '\0';
    return static_cast<upsweep_status>(status.error().code);
}

upsweep::Result<void> c::copy_in(const char* name, const void* given, std::size_t first_bytes,
                                 void* copy, std::size_t bytes) {
    const Result<std::size_t> size = size_of(name, given, first_bytes);
    UPSWEEP_TRY(size);
    const std::size_t known = std::min(*size, bytes);
    const auto* first = static_cast<const unsigned char*>(given);
    if (std::any_of(first + known, first + *size,
                    [](unsigned char unknown) { return unknown != 0; })) {
        return unsupported(name, "sets a field of a newer version of upsweep");
    }
    std::memcpy(copy, given, known);
    return {};
}

const char* upsweep_last_error() {
    return last_error.data();
}

upsweep_status upsweep_device_capabilities(const upsweep_device* device,
                                           upsweep_capabilities* capabilities) {
    if (device == nullptr) {
        return c::report(c::null("device"));
    }
    const auto size =
        size_of("capabilities", capabilities, c::FirstSize<upsweep_capabilities>::bytes);
    if (!size) {
        return c::report(size.error());
    }
    const upsweep::Capabilities& known = device->get().capabilities();
    upsweep_capabilities values = {};
    values.api = static_cast<std::uint32_t>(known.api);
    values.max_binding_bytes = known.max_binding_bytes;
    values.max_invocations = known.max_invocations;
    values.max_shared_bytes = known.max_shared_bytes;
    values.max_storage_buffers = known.max_storage_buffers;
    values.max_workgroups = known.max_workgroups;
    values.offset_alignment = known.offset_alignment;
    values.subgroup_size = known.subgroup_size;
    values.f64 = known.f64 ? 1 : 0;
    values.single_pass = known.single_pass ? 1 : 0;
    values.needs_own_command_buffer = known.needs_own_command_buffer ? 1 : 0;
    values.struct_size = capabilities->struct_size;
    std::memset(capabilities, 0, *size);
    std::memcpy(capabilities, &values, std::min(*size, sizeof values));
    return UPSWEEP_OK;
}

const char* upsweep_device_name(const upsweep_device* device) {
    return device == nullptr ? "" : device->get().capabilities().name.c_str();
}

void upsweep_device_destroy(upsweep_device* device) {
    delete device;
}

upsweep_status upsweep_encoder_create(const upsweep_device* device, upsweep_encoder** encoder) {
    if (encoder == nullptr) {
        return c::report(c::null("encoder"));
    }
    *encoder = device == nullptr ? nullptr : device->create_encoder().release();
    return device == nullptr ? c::report(c::null("device")) : UPSWEEP_OK;
}

upsweep_status upsweep_encoder_barrier(upsweep_encoder* encoder) {
    return c::report(encoder == nullptr ? c::null("encoder") : encoder->get().barrier());
}

void upsweep_encoder_destroy(upsweep_encoder* encoder) {
    delete encoder;
}

uint32_t upsweep_operator_words(const upsweep_operator* custom) {
    return custom == nullptr ? 0 : custom->words;
}

uint32_t upsweep_operator_input_words(const upsweep_operator* custom) {
    return custom == nullptr ? 0 : custom->input_words;
}
