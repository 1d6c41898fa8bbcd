#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene.hpp"

struct GLFWwindow;

namespace upsweep::demos {

/// The program's one GLFW window. For GL and ES its context is current.
class Window {
public:
    Window(Api api, Size size, const char* title);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() = default;

    [[nodiscard]] GLFWwindow* handle() const { return handle_; }
    /// In pixels. Empty while the window is minimized.
    [[nodiscard]] Size size() const;
    /// The keys that went down since the last call.
    std::vector<int> poll_keys();
    void set_title(const std::string& title);

    /// Throws GLFW's last error.
    [[noreturn]] static void fail(const char* action);

private:
    /// Its end destroys the window too.
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    Library library_;
    GLFWwindow* handle_ = nullptr;
    std::vector<int> keys_;
    std::string title_;
};

/// A device that can show its pictures in a window, which must outlive it.
class Presenter {
public:
    Presenter() = default;
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    virtual ~Presenter() = default;

    virtual standalone::Gpu& gpu() = 0;
    /// Stretches the picture, which has the size given at creation, over the window.
    virtual void show(const Picture& picture) = 0;
};

std::unique_ptr<Presenter> vulkan_presenter(const Window& window,
                                            const standalone::Options& options, Size size);
std::unique_ptr<Presenter> gl_presenter(const Window& window, Api api,
                                        const standalone::Options& options, Size size);

}  // namespace upsweep::demos
