#include "window.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace upsweep::demos {
namespace {

/// Drivers give the newest version that is compatible with the one asked for.
void hint_context(Api api) {
    if (api == Api::vulkan) {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    } else if (api == Api::gl) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    } else {
        glfwWindowHint(GLFW_CLIENT_API, GLFW_OPENGL_ES_API);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 1);
    }
}

}  // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        fail("open a window (--headless needs none)");
    }
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(Api api, Size size, const char* title) {
    const auto width = static_cast<int>(size.width);
    const auto height = static_cast<int>(size.height);
    hint_context(api);
    handle_ = glfwCreateWindow(width, height, title, nullptr, nullptr);
    if (handle_ == nullptr) {
        fail("open a window");
    }
    if (api != Api::vulkan) {
        glfwMakeContextCurrent(handle_);
        glfwSwapInterval(1);
    }
    glfwSetWindowAspectRatio(handle_, width, height);
    glfwSetWindowUserPointer(handle_, &keys_);
    glfwSetKeyCallback(handle_, [](GLFWwindow* window, int key, int, int action, int) {
        if (action == GLFW_PRESS) {
            static_cast<std::vector<int>*>(glfwGetWindowUserPointer(window))->push_back(key);
        }
    });
}

Size Window::size() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(handle_, &width, &height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

std::vector<int> Window::poll_keys() {
    glfwPollEvents();
    return std::exchange(keys_, {});
}

void Window::set_title(const std::string& title) {
    if (std::exchange(title_, title) != title) {
        glfwSetWindowTitle(handle_, title.c_str());
    }
}

void Window::fail(const char* action) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Failure("cannot {}: {}", action, cause != nullptr ? cause : "GLFW gives no reason");
}

}  // namespace upsweep::demos
