// Keeps an emulated console's running sample counter on the GPU. Each frame draws inside occlusion
// queries and sums their results, going on from the frame before unless the game reset the counter.
// The sums are read back once, at the end, to check them.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>
#include <string_view>
#include <vector>

#include <upsweep/gl.hpp>

#include "scene.hpp"

namespace {

constexpr std::uint64_t frame_count = 24;
constexpr std::uint64_t max_slots = 200;
constexpr std::uint64_t slot_bytes = sizeof(std::uint64_t);

struct Frame {
    std::vector<example::Rectangle> rectangles;
    /// The game reset its counter before each of these draws.
    std::vector<std::uint64_t> resets;
};

/// Frames have 0, 1 or 2 resets in turn, and a few draw nothing.
std::vector<Frame> play_game() {
    std::mt19937 random(1);
    const auto coordinate = [&random] {
        return static_cast<int>(random() % (example::screen_size / 2));
    };
    std::vector<Frame> frames(frame_count);
    for (std::size_t number = 0; number < frames.size(); ++number) {
        Frame& frame = frames[number];
        frame.rectangles.resize(number % 7 == 6 ? 0 : 1 + random() % max_slots);
        for (example::Rectangle& rectangle : frame.rectangles) {
            rectangle = {coordinate(), coordinate(), coordinate(), coordinate()};
        }
        frame.resets.resize(number % 3);
        for (std::uint64_t& reset : frame.resets) {
            reset = random() % (frame.rectangles.size() + 1);
        }
        std::sort(frame.resets.begin(), frame.resets.end());
    }
    return frames;
}

std::vector<std::uint64_t> sum_on_cpu(const example::Scene& scene,
                                      const std::vector<Frame>& frames) {
    std::vector<std::uint64_t> sums;
    std::uint64_t counter = 0;
    for (const Frame& frame : frames) {
        for (std::size_t slot = 0; slot <= frame.rectangles.size(); ++slot) {
            if (std::binary_search(frame.resets.begin(), frame.resets.end(), slot)) {
                counter = 0;
            }
            if (slot < frame.rectangles.size()) {
                counter += scene.expected(frame.rectangles[slot]);
                sums.push_back(counter);
            }
        }
    }
    return sums;
}

upsweep::Result<std::vector<std::uint64_t>> sum_on_gpu(const example::Scene& scene,
                                                       const std::vector<Frame>& frames) {
    // [attach]
    upsweep::gl::AttachInfo info;
    info.get_proc_address = eglGetProcAddress;
    auto device = upsweep::gl::attach(info);
    if (!device) {
        return device.error();
    }
    // [/attach]
    upsweep::gl::Encoder encoder(*device);

    upsweep::ScanOptions options;
    options.type = upsweep::Type::u64;
    options.layout = upsweep::Layout::reset_list;
    auto scan = upsweep::Scan::create(*device, options);
    if (!scan) {
        return scan.error();
    }
    const std::uint64_t scratch_bytes = scan->scratch_size(max_slots);

    const GLuint slots = example::create_buffer(max_slots * slot_bytes);
    const GLuint sums = example::create_buffer(frame_count * max_slots * slot_bytes);
    const GLuint counter = example::create_buffer(slot_bytes);
    const GLuint scratch = example::create_buffer(scratch_bytes);
    std::uint64_t summed = 0;
    for (const Frame& frame : frames) {
        scene.draw(frame.rectangles, slots);
        const std::uint64_t count = frame.rectangles.size();

        upsweep::ScanArguments arguments;
        arguments.input = upsweep::gl::range(slots, 0, count * slot_bytes);
        arguments.output = upsweep::gl::range(sums, summed * slot_bytes, count * slot_bytes);
        arguments.count = count;
        arguments.scratch = upsweep::gl::range(scratch, 0, scratch_bytes);
        arguments.total = upsweep::gl::range(counter, 0, slot_bytes);
        arguments.initial = arguments.total;
        arguments.resets = frame.resets;
        if (const upsweep::Result<void> status = scan->record(encoder, arguments); !status) {
            return status.error();
        }
        // The next frame's scan reads the counter, and the CPU will map the sums.
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
        summed += count;
    }
    return example::read_buffer(sums, summed);
}

int fail(std::string_view cause) {
    std::cerr << "upsweep-example-gl: " << cause << '\n';
    return 1;
}

int run(bool es) {
    const example::Scene scene(es, max_slots);
    const std::vector<Frame> frames = play_game();
    const auto sums = sum_on_gpu(scene, frames);
    if (!sums) {
        return fail(sums.error().message);
    }
    if (glGetError() != GL_NO_ERROR) {
        return fail("GL reported an error");
    }
    if (*sums != sum_on_cpu(scene, frames)) {
        return fail("the GPU's sums differ from the CPU's");
    }
    std::cout << glGetString(GL_RENDERER) << ": " << sums->size() << " running counts of "
              << (es ? "visible draws" : "visible samples") << " over " << frames.size()
              << " frames match the CPU's\n";
    return 0;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory can throw.
int main(int argc, char** argv) {
    const std::string_view api = argc == 2 ? argv[1] : "";
    if (api != "gl" && api != "gles") {
        std::cerr << "usage: upsweep-example-gl gl|gles\n";
        return 2;
    }
    const bool es = api == "gles";
    host_context host = {};
    if (!host_context_create(&host, es) || !host_load_gl(es)) {
        return fail("no EGL device offers this API; Mesa's libgl1-mesa-dri package brings one");
    }
    const int status = run(es);
    host_context_destroy(&host);
    return status;
}
