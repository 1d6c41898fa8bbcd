#include "wgl.hpp"

#include <windows.h>

#include <array>
#include <type_traits>
#include <utility>

namespace upsweep::standalone::detail {
namespace {

/// From WGL_ARB_create_context and WGL_EXT_create_context_es2_profile, which Windows' own headers
/// lack.
namespace token {
constexpr int major_version = 0x2091;
constexpr int minor_version = 0x2092;
constexpr int flags = 0x2094;
constexpr int profile_mask = 0x9126;
constexpr int debug_bit = 0x1;
constexpr int core_profile_bit = 0x1;
constexpr int es_profile_bit = 0x4;
}  // namespace token
using CreateContextAttribs = HGLRC(WINAPI*)(HDC, HGLRC, const int*);

struct WindowDeleter {
    void operator()(HWND window) const { DestroyWindow(window); }
};
using Window = std::unique_ptr<std::remove_pointer_t<HWND>, WindowDeleter>;

/// Windows first releases a context that is current.
struct ContextDeleter {
    void operator()(HGLRC context) const { wglDeleteContext(context); }
};
using Context = std::unique_ptr<std::remove_pointer_t<HGLRC>, ContextDeleter>;

/// opengl32.dll has the functions of GL 1.1, and the driver only the later ones.
GlProcedure find_gl_function(const char* name) {
    const PROC exported = GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name);
    return reinterpret_cast<GlProcedure>(exported != nullptr ? exported : wglGetProcAddress(name));
}

/// Its windows keep their device context for life.
const wchar_t* register_window_class() {
    WNDCLASSW description = {};
    description.style = CS_OWNDC;
    description.lpfnWndProc = DefWindowProcW;
    description.hInstance = GetModuleHandleW(nullptr);
    description.lpszClassName = L"upsweep";
    RegisterClassW(&description);
    return description.lpszClassName;
}

Window create_hidden_window() {
    static const wchar_t* const window_class = register_window_class();
    return Window(CreateWindowExW(0, window_class, L"",
                                  WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0, 1, 1, nullptr,
                                  nullptr, GetModuleHandleW(nullptr), nullptr));
}

bool set_pixel_format(HDC surface) {
    PIXELFORMATDESCRIPTOR wanted = {};
    wanted.nSize = sizeof(wanted);
    wanted.nVersion = 1;
    wanted.dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER;
    wanted.iPixelType = PFD_TYPE_RGBA;
    wanted.cColorBits = 24;
    return SetPixelFormat(surface, ChoosePixelFormat(surface, &wanted), &wanted) != FALSE;
}

Context create_newest(HDC surface, Api api, bool debug) {
    // Only a current context gives the function that makes a context of a chosen version.
    const Context first(wglCreateContext(surface));
    if (!first || wglMakeCurrent(surface, first.get()) == FALSE) {
        return nullptr;
    }
    const auto create =
        reinterpret_cast<CreateContextAttribs>(find_gl_function("wglCreateContextAttribsARB"));
    if (create == nullptr) {
        return nullptr;
    }
    const int profile = api == Api::gles ? token::es_profile_bit : token::core_profile_bit;
    for (const GlVersion version : versions_to_ask_for(api)) {
        const std::array<int, 9> attributes = {
            token::major_version, version.major_number,         token::minor_version,
            version.minor_number, token::profile_mask,          profile,
            token::flags,         debug ? token::debug_bit : 0, 0};
        if (Context context{create(surface, nullptr, attributes.data())}) {
            return context;
        }
    }
    return nullptr;
}

class WglContext final : public GlContext {
public:
    WglContext(Window window, HDC surface, Context context)
        : window_(std::move(window)), surface_(surface), context_(std::move(context)) {}

    [[nodiscard]] bool make_current() const override {
        return wglGetCurrentContext() == context_.get() ||
               wglMakeCurrent(surface_, context_.get()) != FALSE;
    }

    [[nodiscard]] GlLoader loader() const override { return find_gl_function; }

private:
    Window window_;
    HDC surface_;
    Context context_;
};

}  // namespace

std::unique_ptr<GlContext> create_wgl_context(Api api, bool debug) {
    Window window = create_hidden_window();
    HDC surface = window ? GetDC(window.get()) : nullptr;
    if (surface == nullptr || !set_pixel_format(surface)) {
        return nullptr;
    }
    Context handle = create_newest(surface, api, debug);
    if (!handle) {
        return nullptr;
    }
    auto context = std::make_unique<WglContext>(std::move(window), surface, std::move(handle));
    return context->make_current() ? std::move(context) : nullptr;
}

}  // namespace upsweep::standalone::detail
