#include "settings.hpp"

#include <iostream>

#include "flags.hpp"

namespace upsweep::demos {
namespace {

template <typename Target>
void add_positive(CLI::App& app, const std::string& flag, const std::string& help,
                  std::uint32_t most, Target& target) {
    cli::add_value(app, flag, "N", help, [&target, flag, most](const std::string& text) {
        const auto number = cli::parse_number<std::uint32_t>(text, flag);
        if (number < 1 || number > most) {
            throw cli::UsageError("{}: {} is not from 1 to {}", flag, number, most);
        }
        target = number;
    });
}

}  // namespace

std::optional<Settings> parse_settings(const Demo& demo,
                                       const std::vector<std::string>& arguments) {
    Settings settings;
    settings.count = demo.count;
    CLI::App app(demo.description, demo.name);
    cli::add_example(app, fmt::format("{} --headless --frames 3 -o picture.png", demo.name),
                     fmt::format("Keys: Space pauses, {}Escape quits.\n\n",
                                 demo.sorts ? "S turns the sort off and on, " : ""));
    app.add_flag("--headless", settings.headless, "Open no window");
    add_positive(app, "--frames", "Stop after N frames, 1/60 s apart. Headless default: 1",
                 1U << 30, settings.frames);
    cli::add_file(app, "-o", "FILE.png", "Save the last frame", settings.output);
    add_positive(app, fmt::format("--{}", demo.counted), fmt::format("Default: {}", demo.count),
                 1U << 24, settings.count);
    add_positive(app, "--width", fmt::format("Default: {}", settings.size.width), 4096,
                 settings.size.width);
    add_positive(app, "--height", fmt::format("Default: {}", settings.size.height), 4096,
                 settings.size.height);
    app.add_flag("--paused", settings.paused, "Start with time standing still");
    if (demo.sorts) {
        app.add_flag("--no-sort", settings.unsorted, "Start with the depth sort off");
    }
    app.add_flag("--validate", settings.device.validate, "Fail on what the API's checks report");
    cli::add_device_flags(app, "vulkan", settings.api, settings.device, settings.algorithm);
    if (const std::optional<std::string> help = cli::parse_or_help(app, arguments)) {
        std::cout << *help;
        return std::nullopt;
    }
    return settings;
}

}  // namespace upsweep::demos
