#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include "context.hpp"
#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/driver_identity.hpp"

namespace upsweep::gl {
namespace {

using detail::Enum;
using detail::Functions;
namespace token = detail::token;

/// Fills function pointers, and remembers the first that the host's loader lacks.
class Loader {
public:
    Loader(const AttachInfo& info, const char* suffix) : info_(&info), suffix_(suffix) {}

    template <typename Pointer>
    void load(Pointer& function, const char* core_name) {
        const std::string name = core_name + suffix_;
        function = reinterpret_cast<Pointer>(info_->get_proc_address(name.c_str()));
        if (function == nullptr && missing_.empty()) {
            missing_ = name;
        }
    }

    Result<void> status() const {
        if (!missing_.empty()) {
            return internal::invalid("get_proc_address", "gives no ", missing_);
        }
        return {};
    }

private:
    const AttachInfo* info_;
    std::string suffix_;
    std::string missing_;
};

#define UPSWEEP_GL_LOAD(result, name, ...) loader.load(gl.name, "gl" #name);

std::string_view text(const char* string) {
    return string == nullptr ? "" : string;
}

bool has_extension(const Functions& gl, std::string_view name) {
    const std::uint32_t count = gl.get(token::num_extensions);
    for (std::uint32_t index = 0; index < count; ++index) {
        if (text(gl.GetStringi(token::extensions, index)) == name) {
            return true;
        }
    }
    return false;
}

struct Version {
    Api api = Api::gl;
    /// 43 for 4.3.
    int number = 0;
};

/// Reads the version string, which unlike `GL_MAJOR_VERSION` raises no error on an old context.
Result<Version> supported_version(const Functions& gl) {
    const std::string_view string = text(gl.GetString(token::version));
    const std::size_t dot = string.find('.');
    if (dot == std::string_view::npos || dot == 0 || dot + 1 == string.size()) {
        return internal::invalid("context", "none is current on this thread");
    }
    const Version version{string.rfind("OpenGL ES", 0) == 0 ? Api::gles : Api::gl,
                          (string[dot - 1] - '0') * 10 + (string[dot + 1] - '0')};
    if (version.number < (version.api == Api::gles ? 31 : 43)) {
        return internal::unsupported("context", "its version is ", string,
                                     ", and OpenGL 4.3 or OpenGL ES 3.1 is needed");
    }
    return version;
}

Result<void> load_labels(Functions& gl, const AttachInfo& info, Version version) {
    const bool core = version.api == Api::gl || version.number >= 32;
    if (!core && !has_extension(gl, "GL_KHR_debug")) {
        return {};
    }
    Loader loader(info, core ? "" : "KHR");
    UPSWEEP_GL_DEBUG_FUNCTIONS(UPSWEEP_GL_LOAD)
    return loader.status();
}

/// GL cannot ask for full subgroups, so only drivers with one fixed width qualify. NVIDIA's does
/// unless another vendor's layer lies over it.
std::uint32_t fixed_subgroup_size(const Functions& gl, const internal::DeviceProfile& profile) {
    const bool fixed = text(gl.GetString(token::vendor)).rfind("NVIDIA", 0) == 0 ||
                       profile.driver.kind == internal::DriverKind::llvmpipe;
    if (!fixed || !has_extension(gl, "GL_KHR_shader_subgroup")) {
        return 0;
    }
    constexpr Enum needed =
        token::subgroup_feature_basic_bit_khr | token::subgroup_feature_ballot_bit_khr |
        token::subgroup_feature_shuffle_bit_khr | token::subgroup_feature_shuffle_relative_bit_khr;
    const bool usable =
        (gl.get(token::subgroup_supported_features_khr) & needed) == needed &&
        (gl.get(token::subgroup_supported_stages_khr) & token::compute_shader_bit) != 0;
    return usable ? gl.get(token::subgroup_size_khr) : 0;
}

Capabilities query_limits(const Functions& gl) {
    Capabilities limits;
    limits.max_invocations = std::min(gl.get(token::max_compute_work_group_invocations),
                                      gl.get(token::max_compute_work_group_size, 0));
    limits.max_shared_bytes = gl.get(token::max_compute_shared_memory_size);
    limits.max_storage_buffers = std::min(gl.get(token::max_compute_shader_storage_blocks),
                                          gl.get(token::max_shader_storage_buffer_bindings));
    limits.max_workgroups = std::min({gl.get(token::max_compute_work_group_count, 0),
                                      gl.get(token::max_compute_work_group_count, 1),
                                      gl.get(token::max_compute_work_group_count, 2)});
    std::int64_t block_bytes = 0;
    gl.GetInteger64v(token::max_shader_storage_block_size, &block_bytes);
    // A binding's size is passed as a signed pointer-sized integer.
    limits.max_binding_bytes = std::min<std::uint64_t>(static_cast<std::uint64_t>(block_bytes),
                                                       std::numeric_limits<std::ptrdiff_t>::max());
    limits.offset_alignment = std::max(gl.get(token::shader_storage_buffer_offset_alignment), 4U);
    return limits;
}

internal::DeviceProfile query_profile(const Functions& gl, const AttachInfo& info, Api api) {
    internal::DeviceProfile profile;
    Capabilities& capabilities = profile.capabilities;
    capabilities = query_limits(gl);
    capabilities.api = api;
    capabilities.name = text(gl.GetString(token::renderer));
    capabilities.f64 = api == Api::gl;
    capabilities.single_pass = info.allow_single_pass;
    capabilities.indirect_dispatch = true;
    std::string names = std::string(text(gl.GetString(token::vendor))) + ' ' + capabilities.name;
    profile.device_class = internal::family_named(names);
    names.append(" ").append(text(gl.GetString(token::version)));
    profile.driver = internal::driver_named(profile.device_class, names);
    capabilities.subgroup_size = info.allow_subgroups ? fixed_subgroup_size(gl, profile) : 0;
    if (has_extension(gl, "GL_NV_shader_thread_group")) {
        profile.multiprocessors = gl.get(token::sm_count_nv);
    }
    if (!info.restore_state) {
        profile.promised_bindings = 4;
    }
    internal::apply_remedies(profile);
    return profile;
}

}  // namespace

Result<Device> attach(const AttachInfo& info) {
    if (!info.get_proc_address) {
        return internal::invalid("get_proc_address", "is null");
    }
    Functions gl;
    Loader loader(info, "");
    // The version comes first: it is the cause when an old context lacks a function.
    loader.load(gl.GetString, "glGetString");
    UPSWEEP_TRY(loader.status());
    const Result<Version> version = supported_version(gl);
    UPSWEEP_TRY(version);
    UPSWEEP_GL_FUNCTIONS(UPSWEEP_GL_LOAD)
    if (version->api == Api::gl) {
        UPSWEEP_GL_DESKTOP_FUNCTIONS(UPSWEEP_GL_LOAD)
    }
    UPSWEEP_TRY(loader.status());
    if (info.debug_labels) {
        UPSWEEP_TRY(load_labels(gl, info, *version));
    }
    internal::DeviceProfile profile = query_profile(gl, info, version->api);
    UPSWEEP_TRY(check_free_of(profile, internal::DriverFault::unusable, "context"));
    if (profile.driver.kind == internal::DriverKind::nvidia &&
        has_extension(gl, "GL_KHR_parallel_shader_compile")) {
        loader.load(gl.MaxShaderCompilerThreadsKHR, "glMaxShaderCompilerThreadsKHR");
    }
    return internal::Access::wrap<Device>(
        std::make_unique<detail::Context>(std::move(profile), gl, info.restore_state));
}

Device::Device(std::unique_ptr<internal::DeviceBackend> backend)
    : upsweep::Device(std::move(backend)) {}

// NOLINTNEXTLINE(readability-make-member-function-const): it changes the backend.
void Device::abandon() {
    detail::Context::of(*this).abandon();
}

}  // namespace upsweep::gl
