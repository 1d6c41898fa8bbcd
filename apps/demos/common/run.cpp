#include <GLFW/glfw3.h>

#include <algorithm>
#include <iostream>

#include "png.hpp"
#include "settings.hpp"
#include "system/progress.hpp"
#include "system/replace.hpp"
#include "system/system.hpp"
#include "window.hpp"

namespace upsweep::demos {
namespace {

/// A scene and its picture.
class Stage {
public:
    Stage(standalone::Gpu& gpu, const Demo& demo, const Settings& settings)
        : gpu_(&gpu),
          buffers_(gpu),
          picture_{settings.size, buffers_.words(settings.size.area())},
          scene_(demo.create(gpu, {picture_, settings.count, settings.algorithm})) {}

    [[nodiscard]] const Picture& picture() const { return picture_; }

    void draw(const Frame& frame) {
        require(gpu_->run([&](Encoder& encoder) {
            Steps steps(encoder);
            scene_->record(steps, frame);
            return steps.status();
        }));
    }

    void save(const std::optional<std::filesystem::path>& file) {
        if (file) {
            save_png(*gpu_, picture_, *file);
        }
    }

private:
    standalone::Gpu* gpu_;
    Buffers buffers_;
    Picture picture_;
    std::unique_ptr<Scene> scene_;
};

void draw_frames(Stage& stage, const Demo& demo, const Settings& settings, std::uint32_t frames) {
    cli::Progress progress(demo.name, cli::Progress::Unit::frames, frames);
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        progress.show(frame);
        stage.draw({.tick = settings.paused ? 0 : frame, .sorted = !settings.unsorted});
    }
}

void run_headless(const Demo& demo, const Settings& settings) {
    standalone::Gpu gpu = require(standalone::open(settings.api, settings.device));
    Stage stage(gpu, demo, settings);
    const std::uint32_t frames = settings.frames.value_or(1);
    draw_frames(stage, demo, settings, frames);
    stage.save(settings.output);

    // A picture that goes to a stream may have standard output to itself.
    const bool to_stream = settings.output && cli::is_stream(*settings.output);
    (to_stream ? std::cerr : std::cout) << fmt::format(
        "Drew {} frame{} of {} {} at {} x {} on {}.\n{}\n", frames, frames == 1 ? "" : "s",
        settings.count, demo.counted, settings.size.width, settings.size.height, gpu.info().name,
        settings.output ? fmt::format("Wrote the last frame to {}.", settings.output->string())
                        : "Wrote nothing; -o FILE.png saves the last frame.");
}

void obey_keys(Window& window, Settings& settings) {
    for (const int key : window.poll_keys()) {
        if (key == GLFW_KEY_ESCAPE) {
            glfwSetWindowShouldClose(window.handle(), GLFW_TRUE);
        } else if (key == GLFW_KEY_SPACE) {
            settings.paused = !settings.paused;
        } else if (key == GLFW_KEY_S) {
            settings.unsorted = !settings.unsorted;
        }
    }
}

std::string title_of(const Demo& demo, const Settings& settings) {
    if (!demo.sorts) {
        return demo.name;
    }
    return fmt::format("{}: depth sort {} (S)", demo.name, settings.unsorted ? "OFF" : "on");
}

void run_in_window(const Demo& demo, Settings settings) {
    constexpr double longest_step = 30;  // Ticks. After a stall, time slips rather than jumps.
    Window window(settings.api, settings.size, demo.name);
    const std::unique_ptr<Presenter> presenter =
        settings.api == Api::vulkan
            ? vulkan_presenter(window, settings.device, settings.size)
            : gl_presenter(window, settings.api, settings.device, settings.size);
    Stage stage(presenter->gpu(), demo, settings);
    double ticks = 0;
    for (std::uint64_t frame = 0;
         settings.frames != frame && glfwWindowShouldClose(window.handle()) == GLFW_FALSE;
         ++frame) {
        const double start = glfwGetTime();
        stage.draw({.tick = static_cast<std::uint32_t>(ticks), .sorted = !settings.unsorted});
        if (window.size().area() == 0) {
            glfwWaitEvents();
        } else {
            presenter->show(stage.picture());
        }
        obey_keys(window, settings);
        window.set_title(title_of(demo, settings));
        if (!settings.paused) {
            const double elapsed = (glfwGetTime() - start) * ticks_per_second;
            ticks += settings.frames ? 1 : std::min(elapsed, longest_step);
        }
    }
    stage.save(settings.output);
}

}  // namespace

int run_demo(const Demo& demo, int count, const char* const* arguments) {
    return cli::exit_code_of(demo.name, [&] {
        const std::optional<Settings> settings =
            parse_settings(demo, cli::system::start(count, arguments));
        if (!settings) {
            return;
        }
        if (settings->output) {
            cli::check_writable(*settings->output);
        }
        if (settings->headless) {
            run_headless(demo, *settings);
        } else {
            run_in_window(demo, *settings);
        }
    });
}

}  // namespace upsweep::demos
