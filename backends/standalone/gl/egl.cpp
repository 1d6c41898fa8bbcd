#include "egl.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#define EGL_EGLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace upsweep::standalone::detail {
namespace {

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a name that is being declared.
#define UPSWEEP_EGL_FUNCTION(member, name, group) \
    decltype(&(name)) member = load<decltype(&(name))>(#name, group)
// NOLINTEND(bugprone-macro-parentheses)

struct Egl {
    template <typename Pointer>
    Pointer load(const char* name, bool& group_is_whole) const {
        const GlProcedure function = get_proc_address(name);
        group_is_whole = group_is_whole && function != nullptr;
        return reinterpret_cast<Pointer>(function);
    }

    GlLoader get_proc_address;
    bool has_core = true;
    bool has_devices = true;
    UPSWEEP_EGL_FUNCTION(query_string, eglQueryString, has_core);
    UPSWEEP_EGL_FUNCTION(get_display, eglGetDisplay, has_core);
    UPSWEEP_EGL_FUNCTION(initialize, eglInitialize, has_core);
    UPSWEEP_EGL_FUNCTION(bind_api, eglBindAPI, has_core);
    UPSWEEP_EGL_FUNCTION(choose_config, eglChooseConfig, has_core);
    UPSWEEP_EGL_FUNCTION(create_context, eglCreateContext, has_core);
    UPSWEEP_EGL_FUNCTION(destroy_context, eglDestroyContext, has_core);
    UPSWEEP_EGL_FUNCTION(create_pbuffer, eglCreatePbufferSurface, has_core);
    UPSWEEP_EGL_FUNCTION(destroy_surface, eglDestroySurface, has_core);
    UPSWEEP_EGL_FUNCTION(make_current, eglMakeCurrent, has_core);
    UPSWEEP_EGL_FUNCTION(get_current_context, eglGetCurrentContext, has_core);
    UPSWEEP_EGL_FUNCTION(query_devices, eglQueryDevicesEXT, has_devices);
    UPSWEEP_EGL_FUNCTION(query_device_string, eglQueryDeviceStringEXT, has_devices);
    UPSWEEP_EGL_FUNCTION(get_platform_display, eglGetPlatformDisplayEXT, has_devices);
};

bool lists(const char* extensions, std::string_view name) {
    return extensions != nullptr &&
           std::string_view(extensions).find(name) != std::string_view::npos;
}

std::vector<EGLDeviceEXT> devices_with_gpus_first(const Egl& egl) {
    EGLint count = 0;
    if (egl.query_devices(0, nullptr, &count) == EGL_FALSE || count == 0) {
        return {};
    }
    std::vector<EGLDeviceEXT> devices(count);
    egl.query_devices(count, devices.data(), &count);
    devices.resize(count);
    std::stable_partition(devices.begin(), devices.end(), [&egl](EGLDeviceEXT device) {
        return !lists(egl.query_device_string(device, EGL_EXTENSIONS), "EGL_MESA_device_software");
    });
    return devices;
}

std::optional<EGLConfig> choose_config(const Egl& egl, EGLDisplay display, Api api) {
    const EGLint renderable = api == Api::gles ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT;
    const std::array<EGLint, 5> wanted = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                                          renderable, EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    egl.choose_config(display, wanted.data(), &config, 1, &count);
    return count == 1 ? std::optional(config) : std::nullopt;
}

/// Desktop contexts are core by default.
EGLContext create_newest(const Egl& egl, EGLDisplay display, EGLConfig config, Api api,
                         bool debug) {
    for (const GlVersion version : versions_to_ask_for(api)) {
        // The last attribute needs EGL 1.5, so the list ends before it unless it is wanted.
        const std::array<EGLint, 7> attributes = {EGL_CONTEXT_MAJOR_VERSION,
                                                  version.major_number,
                                                  EGL_CONTEXT_MINOR_VERSION,
                                                  version.minor_number,
                                                  debug ? EGL_CONTEXT_OPENGL_DEBUG : EGL_NONE,
                                                  EGL_TRUE,
                                                  EGL_NONE};
        EGLContext context = egl.create_context(display, config, EGL_NO_CONTEXT, attributes.data());
        // Only the handle tells: a Mesa built without ES returns null and raises no error.
        if (context != EGL_NO_CONTEXT) {
            return context;
        }
    }
    return EGL_NO_CONTEXT;
}

EGLSurface surface_if_needed(const Egl& egl, EGLDisplay display, EGLConfig config) {
    if (lists(egl.query_string(display, EGL_EXTENSIONS), "EGL_KHR_surfaceless_context")) {
        return EGL_NO_SURFACE;
    }
    const std::array<EGLint, 5> size = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    return egl.create_pbuffer(display, config, size.data());
}

class EglContext final : public GlContext {
public:
    EglContext(const Egl& egl, EGLDisplay display, EGLConfig config, EGLContext context)
        : egl_(egl),
          display_(display),
          surface_(surface_if_needed(egl, display, config)),
          context_(context) {}

    ~EglContext() override {
        if (egl_.get_current_context() == context_) {
            egl_.make_current(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        }
        egl_.destroy_context(display_, context_);
        if (surface_ != EGL_NO_SURFACE) {
            egl_.destroy_surface(display_, surface_);
        }
    }

    [[nodiscard]] bool make_current() const override {
        return egl_.get_current_context() == context_ ||
               egl_.make_current(display_, surface_, surface_, context_) != EGL_FALSE;
    }

    [[nodiscard]] GlLoader loader() const override { return egl_.get_proc_address; }

private:
    Egl egl_;
    EGLDisplay display_;
    EGLSurface surface_;
    EGLContext context_;
};

struct EglDisplay {
    std::unique_ptr<GlContext> operator()(Api api, bool debug) const {
        if (display == EGL_NO_DISPLAY || egl.initialize(display, nullptr, nullptr) == EGL_FALSE ||
            egl.bind_api(api == Api::gles ? EGL_OPENGL_ES_API : EGL_OPENGL_API) == EGL_FALSE) {
            return nullptr;
        }
        const std::optional<EGLConfig> config = choose_config(egl, display, api);
        EGLContext handle =
            config ? create_newest(egl, display, *config, api, debug) : EGL_NO_CONTEXT;
        if (handle == EGL_NO_CONTEXT) {
            return nullptr;
        }
        auto context = std::make_unique<EglContext>(egl, display, *config, handle);
        return context->make_current() ? std::move(context) : nullptr;
    }

    Egl egl;
    EGLDisplay display;
};

}  // namespace

std::vector<GlDisplay> headless_egl_displays(GlLoader get_proc_address) {
    const Egl egl = {get_proc_address};
    if (!egl.has_core || !egl.has_devices) {
        return {};
    }
    std::vector<GlDisplay> displays;
    const auto add = [&](EGLenum platform, void* native) {
        displays.emplace_back(EglDisplay{egl, egl.get_platform_display(platform, native, nullptr)});
    };
    for (EGLDeviceEXT device : devices_with_gpus_first(egl)) {
        add(EGL_PLATFORM_DEVICE_EXT, device);
    }
    if (displays.empty() &&
        lists(egl.query_string(EGL_NO_DISPLAY, EGL_EXTENSIONS), "EGL_MESA_platform_surfaceless")) {
        add(EGL_PLATFORM_SURFACELESS_MESA, nullptr);
    }
    return displays;
}

GlDisplay default_egl_display(GlLoader get_proc_address) {
    const Egl egl = {get_proc_address};
    return EglDisplay{egl, egl.has_core ? egl.get_display(EGL_DEFAULT_DISPLAY) : EGL_NO_DISPLAY};
}

}  // namespace upsweep::standalone::detail
