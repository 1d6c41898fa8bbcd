#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cctype>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "failure.hpp"
#include "files/text.hpp"
#include "upsweep/standalone.hpp"
#include "verify/names.hpp"

/// The kinds of flag. CLI11's own conversions would take "-1" for an unsigned number, "010" for
/// eight and an empty value for an absent one, so every value arrives as text.
namespace upsweep::cli {

template <typename T>
using Choices = verify::Names<T>;

template <typename T>
std::string names_of(const Choices<T>& choices) {
    std::vector<std::string_view> names;
    for (const auto& choice : choices) {
        names.push_back(choice.first);
    }
    return fmt::format("{}", fmt::join(names, "|"));
}

template <typename T>
T choose(const Choices<T>& choices, std::string_view name, std::string_view flag) {
    for (const auto& [known_name, value] : choices) {
        if (name == known_name) {
            return value;
        }
    }
    throw UsageError("{}: '{}' is not one of {}", flag, name, names_of(choices));
}

/// Unlike "-", "-1" and "-inf".
inline bool looks_like_a_flag(std::string_view text) {
    return text.starts_with("--") || (text.size() == 2 && text[0] == '-' &&
                                      std::isalpha(static_cast<unsigned char>(text[1])) != 0);
}

/// CLI11 takes whatever follows a flag for its value, another flag too.
inline CLI::Option* add_value(CLI::App& command, const std::string& flag, const std::string& form,
                              const std::string& help,
                              const std::function<void(const std::string&)>& take) {
    const auto take_value = [flag, form, take](const std::string& text) {
        if (flag.starts_with('-') && looks_like_a_flag(text)) {
            throw UsageError("{}: needs {}, but is followed by the flag {}", flag, form, text);
        }
        take(text);
    };
    return command.add_option_function<std::string>(flag, take_value, help)->type_name(form);
}

template <typename Target>
CLI::Option* add_text(CLI::App& command, const std::string& flag, const std::string& form,
                      const std::string& help, Target& target) {
    return add_value(command, flag, form, help,
                     [&target](const std::string& text) { target = text; });
}

template <typename Target>
CLI::Option* add_file(CLI::App& command, const std::string& flag, const std::string& form,
                      const std::string& help, Target& target) {
    return add_value(command, flag, form, help, [&target, flag](const std::string& text) {
        if (text.empty()) {
            throw UsageError("{}: the file name is empty", flag);
        }
        // Arguments are UTF-8, and MinGW would widen a plain string byte by byte.
        target = std::u8string(text.begin(), text.end());
    });
}

template <typename T, typename Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, const std::string& help,
                        Target& target) {
    return add_value(command, flag, "N", help, [&target, flag](const std::string& text) {
        target = parse_number<T>(text, flag);
    });
}

template <typename T, typename Target>
CLI::Option* add_list(CLI::App& command, const std::string& flag, const std::string& form,
                      const std::string& help, Target& target) {
    return add_value(command, flag, form, help, [&target, flag](const std::string& text) {
        std::vector<T> numbers;
        for (const std::string_view number : split_list(text, flag)) {
            numbers.push_back(parse_number<T>(number, flag));
        }
        target = std::move(numbers);
    });
}

/// `aliases` are taken too, but not listed.
template <typename T, typename Target>
CLI::Option* add_choice(CLI::App& command, const std::string& flag, const Choices<T>& choices,
                        const std::string& help, Target& target, const Choices<T>& aliases = {}) {
    return add_value(
        command, flag, names_of(choices), help,
        [&target, flag, choices, aliases](const std::string& text) {
            const auto alias = std::ranges::find(aliases, text, &Choices<T>::value_type::first);
            target = alias != aliases.end() ? alias->second : choose(choices, text, flag);
        });
}

template <typename T>
void set_if_given(CLI::Option* flag, T& target, T value) {
    flag->each([&target, value](const std::string& /*text*/) { target = value; });
}

/// The two sides of the colon in `text`, which should look like `form`.
inline std::pair<std::string_view, std::string_view> split_pair(std::string_view text,
                                                                std::string_view flag,
                                                                std::string_view form) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos) {
        throw UsageError("{}: '{}' is not of the form {}", flag, text, form);
    }
    return {text.substr(0, colon), text.substr(colon + 1)};
}

template <typename ApiTarget, typename AlgorithmTarget>
void add_device_flags(CLI::App& command, const std::string& default_api, ApiTarget& api,
                      standalone::Options& device, AlgorithmTarget& algorithm) {
    add_choice<Api>(command, "--api", verify::api_names, "Default: " + default_api, api);
    add_number<std::uint32_t>(command, "--device", "As `upsweep info` numbers them. Default: 0",
                              device.device);
    add_choice<Algorithm>(command, "--algorithm", verify::algorithm_names, "Default: auto",
                          algorithm);
    command.add_flag_callback(
        "--no-subgroups", [&device] { device.allow_subgroups = false; },
        "Use no subgroup operations");
    add_choice<bool>(command, "--limits", {{"minimum", true}},
                     "Keep to the strictest limits of the three APIs", device.minimum_limits);
}

/// Ends the help with a command line, after any `notes`.
inline void add_example(CLI::App& command, const std::string& line, const std::string& notes = "") {
    command.footer(notes + "Example:\n  " + line);
}

/// An unknown flag is the cause of whatever else seems wrong, since its value was taken for
/// another.
inline void refuse_unknown_flags(const CLI::App& app) {
    for (const std::string& argument : app.remaining(true)) {
        const std::size_t name = argument.find_first_not_of('-');
        if (name != 0 && name != std::string::npos &&
            std::isalpha(static_cast<unsigned char>(argument[name])) != 0) {
            throw UsageError("{}: unknown flag; --help lists the flags", argument);
        }
    }
}

/// On Windows, CLI11 would take a path such as /data/a.npy for a flag.
inline void take_slashes_for_paths(CLI::App& app) {
    app.allow_windows_style_options(false);
    for (CLI::App* command : app.get_subcommands([](CLI::App* /*any*/) { return true; })) {
        take_slashes_for_paths(*command);
    }
}

/// The text to print instead of running, after --help or --version.
inline std::optional<std::string> parse_or_help(CLI::App& app,
                                                const std::vector<std::string>& arguments) {
    take_slashes_for_paths(app);
    try {
        app.parse(std::vector(arguments.rbegin(), arguments.rend()));
        return std::nullopt;
    } catch (const CLI::CallForHelp&) {
        return app.help();
    } catch (const CLI::CallForVersion&) {
        return app.version() + '\n';
    } catch (const CLI::ParseError& error) {
        refuse_unknown_flags(app);
        throw UsageError("{}", error.what());
    } catch (const UsageError&) {
        refuse_unknown_flags(app);
        throw;
    }
}

}  // namespace upsweep::cli
