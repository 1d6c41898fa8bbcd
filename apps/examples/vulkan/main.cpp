// Keeps an emulated console's running sample counter on the GPU. The main thread plays the game. A
// worker records its frames, three in flight: each draws inside occlusion queries and sums their
// results, going on from the frame before unless the game reset the counter.

#include <volk.h>

#include <array>
#include <cstdio>
#include <deque>
#include <future>
#include <optional>
#include <random>
#include <string_view>
#include <thread>
#include <utility>

#include "counter_pass.hpp"
#include "scene.hpp"

namespace example {
namespace {

constexpr std::size_t frame_count = 24;
constexpr std::size_t frames_in_flight = 3;

/// What the game does to the counter around a draw.
struct Step {
    bool resets_before = false;
    /// If it asks for a report afterwards, what the console would write.
    std::optional<std::uint64_t> reported;
};

struct Frame {
    std::vector<Rectangle> rectangles;
    /// One for each rectangle.
    std::vector<Step> steps;
};

class Game {
public:
    /// Some frames draw nothing, and some never reset the counter.
    Frame play(std::size_t number) {
        Frame frame;
        frame.rectangles.resize(number % 7 == 6 ? 0 : 1 + below(max_draws));
        for (Rectangle& rectangle : frame.rectangles) {
            constexpr std::uint32_t half = screen_size / 2;
            rectangle = {{{static_cast<int>(below(half)), static_cast<int>(below(half))},
                          {1 + below(half), 1 + below(half)}},
                         static_cast<std::uint8_t>(below(256))};
        }
        for (const std::uint64_t samples : visible_samples(frame.rectangles)) {
            Step& step = frame.steps.emplace_back();
            step.resets_before = number % 3 == 2 && below(40) == 0;
            counter_ = (step.resets_before ? 0 : counter_) + samples;
            if (below(3) != 0) {
                step.reported = counter_;
            }
        }
        return frame;
    }

private:
    std::uint32_t below(std::uint32_t limit) {
        return static_cast<std::uint32_t>(random_() % limit);
    }

    std::mt19937 random_;
    std::uint64_t counter_ = 0;
};

struct Report {
    VkDeviceSize offset = 0;
    std::uint64_t expected = 0;
};

/// Tells the log what the game did, as an emulator would while it takes the game's commands.
std::vector<Report> follow(const std::vector<Step>& steps, VkQueryPool pool, CounterLog& log) {
    std::vector<Report> reports;
    // [log]
    for (std::uint32_t query = 0; query < steps.size(); ++query) {
        if (steps[query].resets_before) {
            log.reset();
        }
        log.add(pool, query);
        if (steps[query].reported) {
            reports.push_back({log.report(), *steps[query].reported});
        }
    }
    // [/log]
    return reports;
}

/// What each frame in flight has to itself.
struct InFlight {
    explicit InFlight(const Host& host)
        : commands(host),
          after_drawing(host),
          scene(host),
          slots(host, max_draws * slot_bytes,
                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
          sums(host, max_draws * slot_bytes) {}

    /// Waits for the frame that last used this, and counts the sums that it got right.
    std::size_t finish() {
        commands.wait();
        after_drawing.wait();
        for (const auto& [offset, expected] : reports) {
            if (sums.data<std::uint64_t>()[offset / slot_bytes] != expected) {
                fail("the GPU's sums differ from the CPU's");
            }
        }
        return std::exchange(reports, {}).size();
    }

    Commands commands;
    /// Only for a driver that needs the sum in a command buffer of its own.
    Commands after_drawing;
    Scene scene;
    Buffer slots;
    Buffer sums;
    std::vector<Report> reports;
};

/// The worker thread. Gives the number of sums that it checked.
std::size_t render(const Host& host, const upsweep::vulkan::Device& device,
                   const upsweep::Scan& scan, std::vector<std::future<Frame>> frames,
                   bool always_splits) {
    std::deque<InFlight> ring;
    for (std::size_t i = 0; i < frames_in_flight; ++i) {
        ring.emplace_back(host);
    }
    const Buffer counter(host, slot_bytes);
    // [encoder]
    upsweep::vulkan::Encoder encoder(device);
    const CounterPass pass(host.functions, scan, encoder);
    // [/encoder]
    CounterLog log;

    std::size_t checked = 0;
    for (std::size_t number = 0; number < frames.size(); ++number) {
        const Frame frame = frames[number].get();
        InFlight& own = ring[number % frames_in_flight];
        checked += own.finish();
        Commands* recording = &own.commands;
        VkCommandBuffer commands = recording->begin();
        own.scene.draw(commands, frame.rectangles);
        own.reports = follow(frame.steps, own.scene.queries(), log);
        const Batch batch = log.take();
        const CounterBuffers buffers = {counter.handle(), own.slots.handle(), own.sums.handle()};

        if (device.capabilities().needs_own_command_buffer || always_splits) {
            recording->end();
            recording->submit();
            recording = &own.after_drawing;
            commands = recording->begin();
        }

        // [record]
        if (number >= frames_in_flight) {
            encoder.release(number - frames_in_flight);  // That frame's fence has been waited for.
        }
        encoder.begin(commands, number);
        const Condition active = std::nullopt;  // This host has no conditional rendering.
        const upsweep::Result<void> status = pass.sum(commands, buffers, batch, active);
        if (!status) {
            fail(status.error().message.c_str());
        }
        // [/record]

        recording->end();
        recording->submit();
    }
    for (InFlight& own : ring) {
        checked += own.finish();
    }
    return checked;
}

std::size_t run(const HostOptions& options, bool always_splits) {
    const Host host(options);
    // [attach]
    upsweep::vulkan::AttachInfo info;
    info.adapter = {vkGetInstanceProcAddr, host.instance, host.physical_device, host.api_version};
    info.device = host.device;
    info.features = host.features;  // Optional: what the host enabled.
    const auto device = upsweep::vulkan::attach(info);
    if (!device) {
        fail(device.error().message.c_str());
    }
    // [/attach]
    const auto scan = create_counter_scan(*device);
    if (!scan) {
        fail(scan.error().message.c_str());
    }

    std::array<std::promise<Frame>, frame_count> played;
    std::vector<std::future<Frame>> frames;
    frames.reserve(played.size());
    for (std::promise<Frame>& frame : played) {
        frames.push_back(frame.get_future());
    }
    std::size_t checked = 0;
    std::thread worker(
        [&] { checked = render(host, *device, *scan, std::move(frames), always_splits); });
    Game game;
    for (std::size_t number = 0; number < played.size(); ++number) {
        played[number].set_value(game.play(number));
    }
    worker.join();
    return checked;
}

}  // namespace
}  // namespace example

int main(int argc, char** argv) {
    example::HostOptions options;
    bool always_splits = false;
    for (const std::string_view flag : std::vector<std::string_view>(argv + 1, argv + argc)) {
        if (flag == "--vulkan-1.0") {
            options.api_version = VK_API_VERSION_1_0;
        } else if (flag == "--no-validation") {
            options.validate = false;
        } else if (flag == "--split") {
            always_splits = true;
        } else {
            std::fputs("usage: upsweep-example-vulkan [--vulkan-1.0] [--no-validation] [--split]\n",
                       stderr);
            return 2;
        }
    }
    const std::size_t checked = example::run(options, always_splits);
    if (example::validation_reports() != 0) {
        example::fail("validation reported the above");
    }
    std::printf("%zu running counts of visible samples over %zu frames match the CPU's\n", checked,
                example::frame_count);
    return 0;
}
