#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "failure.hpp"
#include "upsweep/standalone.hpp"

namespace upsweep::demos {

using cli::Failure;
using cli::require;

inline constexpr std::uint32_t ticks_per_second = 60;

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;

    [[nodiscard]] std::uint32_t area() const { return width * height; }
    /// Of the grid of square cells that covers it.
    [[nodiscard]] Size in_cells(std::uint32_t side) const {
        return {(width + side - 1) / side, (height + side - 1) / side};
    }
    bool operator==(const Size&) const = default;
};

/// RGBA bytes on the GPU, with the top row first.
struct Picture {
    Size size;
    Range pixels;
};

struct SceneOptions {
    Picture picture;
    /// Particles, or links.
    std::uint32_t count = 0;
    Algorithm algorithm = Algorithm::automatic;
};

struct Frame {
    /// It never decreases.
    std::uint32_t tick = 0;
    bool sorted = true;
};

/// One frame's commands. Each step sees the results of all before it.
class Steps {
public:
    /// Of every kernel: the most that all devices allow.
    static constexpr std::uint32_t workgroup_size = 128;

    explicit Steps(Encoder& encoder) : encoder_(&encoder) {}

    template <typename Operation, typename Arguments>
    void run(const Operation& operation, const Arguments& arguments) {
        finish(operation.record(*encoder_, arguments));
    }

    /// At least `threads` invocations, which find their number with `thread_index()`.
    template <typename Constants>
    void run(const Kernel& kernel, std::uint32_t threads, const Constants& constants,
             const std::array<Range, max_bindings>& buffers) {
        constexpr std::uint32_t row = 32768;  // Within every device's limit.
        const std::uint32_t groups = (threads + workgroup_size - 1) / workgroup_size;
        finish(encoder_->dispatch(
            kernel, {.buffers = buffers,
                     .workgroups = {groups < row ? groups : row, (groups + row - 1) / row, 1},
                     .constants = &constants,
                     .constant_bytes = sizeof(constants)}));
    }

    /// The first refusal.
    [[nodiscard]] const Result<void>& status() const { return status_; }

private:
    void finish(const Result<void>& step) {
        if (status_) {
            status_ = step ? encoder_->barrier() : step;
        }
    }

    Encoder* encoder_;
    Result<void> status_;
};

/// Owns buffers that each fit one binding.
class Buffers {
public:
    explicit Buffers(standalone::Gpu& gpu) : gpu_(&gpu) {}

    Range words(std::uint64_t count) {
        const std::uint64_t limit = gpu_->device().capabilities().max_binding_bytes;
        if (count * 4 > limit) {
            throw Failure("this count and size need a buffer of {} bytes, and the device binds {}",
                          count * 4, limit);
        }
        return scratch(count * 4);
    }

    Range scratch(std::uint64_t bytes) {
        return buffers_.emplace_back(require(gpu_->create_buffer(bytes))).range();
    }

private:
    standalone::Gpu* gpu_;
    std::vector<standalone::Buffer> buffers_;
};

/// Draws frames into a picture. It knows no graphics API.
class Scene {
public:
    Scene() = default;
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    virtual ~Scene() = default;

    virtual void record(Steps& steps, const Frame& frame) = 0;
};

template <typename Kind>
std::unique_ptr<Scene> create_scene(standalone::Gpu& gpu, const SceneOptions& options) {
    return std::make_unique<Kind>(gpu, options);
}

struct Demo {
    const char* name = "";
    const char* description = "";
    /// What `SceneOptions::count` counts, which names its flag too, and its default.
    const char* counted = "";
    std::uint32_t count = 0;
    /// Whether `Frame::sorted` matters to it.
    bool sorts = false;
    std::unique_ptr<Scene> (*create)(standalone::Gpu&, const SceneOptions&) = nullptr;
};

/// A demo's `main`.
int run_demo(const Demo& demo, int count, const char* const* arguments);

}  // namespace upsweep::demos
