#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>

#include "driver.hpp"
#include "window.hpp"

#define GL_CALL(Type, name) reinterpret_cast<Type>(glfwGetProcAddress(#name))

namespace upsweep::demos {
namespace {

namespace detail = standalone::detail;

/// Buffer to texture to window, by calls that GL and ES share. Its objects end with the context.
class GlPresenter final : public Presenter {
public:
    GlPresenter(const Window& window, Api api, const standalone::Options& options, Size size)
        : window_(&window),
          gpu_(require(
              detail::make_gpu(detail::adopt_gl(api, glfwGetProcAddress, options), options))) {
        GLuint texture = 0;
        GL_CALL(PFNGLGENTEXTURESPROC, glGenTextures)(1, &texture);
        GL_CALL(PFNGLBINDTEXTUREPROC, glBindTexture)(GL_TEXTURE_2D, texture);
        const auto allocate = GL_CALL(PFNGLTEXSTORAGE2DPROC, glTexStorage2D);
        allocate(GL_TEXTURE_2D, 1, GL_RGBA8, static_cast<GLsizei>(size.width),
                 static_cast<GLsizei>(size.height));

        GLuint framebuffer = 0;
        GL_CALL(PFNGLGENFRAMEBUFFERSPROC, glGenFramebuffers)(1, &framebuffer);
        GL_CALL(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)(GL_READ_FRAMEBUFFER, framebuffer);
        const auto attach = GL_CALL(PFNGLFRAMEBUFFERTEXTURE2DPROC, glFramebufferTexture2D);
        attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    }

    standalone::Gpu& gpu() override { return gpu_; }

    void show(const Picture& picture) override {
        const auto width = static_cast<GLint>(picture.size.width);
        const auto height = static_cast<GLint>(picture.size.height);
        const Size target = window_->size();
        bind_buffer_(GL_PIXEL_UNPACK_BUFFER, static_cast<GLuint>(picture.pixels.buffer));
        upload_(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        // Upside down, since GL's first row is at the bottom.
        blit_(0, 0, width, height, 0, static_cast<GLint>(target.height),
              static_cast<GLint>(target.width), 0, GL_COLOR_BUFFER_BIT, GL_LINEAR);
        glfwSwapBuffers(window_->handle());
    }

private:
    const Window* window_;
    standalone::Gpu gpu_;
    PFNGLBINDBUFFERPROC bind_buffer_ = GL_CALL(PFNGLBINDBUFFERPROC, glBindBuffer);
    PFNGLTEXSUBIMAGE2DPROC upload_ = GL_CALL(PFNGLTEXSUBIMAGE2DPROC, glTexSubImage2D);
    PFNGLBLITFRAMEBUFFERPROC blit_ = GL_CALL(PFNGLBLITFRAMEBUFFERPROC, glBlitFramebuffer);
};

}  // namespace

std::unique_ptr<Presenter> gl_presenter(const Window& window, Api api,
                                        const standalone::Options& options, Size size) {
    if (options.device != 0) {
        throw cli::UsageError("--device: the window system chooses a GL window's device");
    }
    return std::make_unique<GlPresenter>(window, api, options, size);
}

}  // namespace upsweep::demos
