#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <string_view>
#include <tuple>

#include "failure.hpp"
#include "requests.hpp"
#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/driver_identity.hpp"
#include "upsweep/internal/explain.hpp"
#include "verify/names.hpp"

namespace upsweep::cli {
namespace {

using Json = nlohmann::ordered_json;

/// No path begins past this count, though a scan can be longer.
constexpr std::uint64_t largest_probe = std::uint64_t{1} << 32;

auto decision_of(const internal::Explanation& explanation) {
    return std::tuple(explanation.path, explanation.tile_elements, explanation.threads,
                      explanation.subgroups, std::string_view(explanation.reason));
}

/// The last count, up to `limit`, of those from `first` on that are planned alike.
template <typename Operation>
std::uint64_t last_planned_alike(const Operation& operation, std::uint64_t first,
                                 std::uint64_t limit) {
    const auto decision = decision_of(internal::explain(operation, first));
    std::uint64_t last = first;
    std::uint64_t beyond = limit + 1;
    while (beyond - last > 1) {
        // Doubling before halving, because a decision may come back at a larger count.
        const std::uint64_t probe = last + std::min(last, (beyond - last) / 2);
        (decision_of(internal::explain(operation, probe)) == decision ? last : beyond) = probe;
    }
    return last;
}

template <typename Operation>
Json paths_of(const Device& device) {
    const Operation operation = require(Operation::create(device));
    const std::uint64_t limit = std::min(operation.max_count(), largest_probe);
    Json paths = Json::array();
    for (std::uint64_t first = 1; first <= limit;) {
        const std::uint64_t last = last_planned_alike(operation, first, limit);
        const internal::Explanation explanation = internal::explain(operation, first);
        paths.push_back({{"from", first},
                         {"to", last == limit ? operation.max_count() : last},
                         {"path", internal::name_of(explanation.path)},
                         {"tile", explanation.tile_elements},
                         {"threads", explanation.threads},
                         {"subgroups", explanation.subgroups},
                         {"reason", explanation.reason}});
        first = last + 1;
    }
    return paths;
}

Json limits_of(const Capabilities& capabilities) {
    return {{"max_invocations", capabilities.max_invocations},
            {"max_shared_bytes", capabilities.max_shared_bytes},
            {"max_storage_buffers", capabilities.max_storage_buffers},
            {"max_workgroups", capabilities.max_workgroups},
            {"max_binding_bytes", capabilities.max_binding_bytes},
            {"offset_alignment", capabilities.offset_alignment},
            {"subgroup_size", capabilities.subgroup_size},
            {"f64", capabilities.f64},
            {"single_pass", capabilities.single_pass},
            {"needs_own_command_buffer", capabilities.needs_own_command_buffer}};
}

Json faults_of(const internal::DeviceProfile& profile) {
    Json faults = Json::array();
    for (const internal::KnownFault& known : internal::known_faults()) {
        if (known.affects(profile)) {
            faults.push_back({{"name", known.name},
                              {"drivers", known.drivers},
                              {"symptom", known.symptom},
                              {"remedy", known.remedy},
                              {"source", known.source}});
        }
    }
    return faults;
}

/// A device that fails says why, and does not hide the others.
Json describe_device(Api api, std::uint32_t index, const standalone::DeviceInfo& info) {
    Json json{
        {"device", index}, {"name", info.name}, {"driver", info.driver}, {"version", info.version}};
    try {
        const standalone::Gpu gpu = require(standalone::open(api, {.device = index}));
        const internal::DeviceProfile& profile = internal::Access::backend(gpu.device()).profile();
        json["family"] = internal::name_of(profile.device_class);
        json["faults"] = faults_of(profile);
        json["limits"] = limits_of(profile.capabilities);
        json["paths"] = {{"scan", paths_of<Scan>(gpu.device())},
                         {"compact", paths_of<Compact>(gpu.device())},
                         {"sort", paths_of<Sort>(gpu.device())}};
    } catch (const Failure& failure) {
        json["error"] = failure.what();
    }
    return json;
}

Json describe_api(Api api) {
    Json json{{"devices", Json::array()}};
    const auto devices = standalone::list_devices(api);
    if (!devices) {
        json["error"] = verify::cause_of(devices.error());
        return json;
    }
    for (std::uint32_t index = 0; index < devices->size(); ++index) {
        json["devices"].push_back(describe_device(api, index, (*devices)[index]));
    }
    return json;
}

std::string text(const Json& value) {
    return value.is_string() ? value.get<std::string>() : value.dump();
}

void print_paths(std::string_view operation, const Json& paths) {
    constexpr std::string_view columns = "  {:<8} {:>11}  {:<12} {:>6} {:>7}  {:<9}  {}\n";
    std::cout << '\n'
              << fmt::format(columns, operation, "u32s, from", "path", "tile", "threads",
                             "subgroups", "why");
    for (const Json& row : paths) {
        std::cout << fmt::format(columns, "", text(row["from"]), text(row["path"]),
                                 text(row["tile"]), text(row["threads"]),
                                 row["subgroups"].get<bool>() ? "yes" : "no", text(row["reason"]));
    }
    std::cout << fmt::format("  {:<8} at most {} in one call\n", "", text(paths.back()["to"]));
}

void print_faults(const Json& faults) {
    for (const Json& fault : faults) {
        std::cout << fmt::format("  known fault {}: {}\n    {}\n    Remedy: {}\n    Source: {}\n",
                                 text(fault["name"]), text(fault["drivers"]),
                                 text(fault["symptom"]), text(fault["remedy"]),
                                 text(fault["source"]));
    }
}

void print_device(std::string_view api, const Json& device) {
    std::cout << fmt::format("--api {} --device {}: {}\n  version {}, {}\n", api,
                             text(device["device"]), text(device["name"]), text(device["version"]),
                             text(device["driver"]));
    print_faults(device.value("faults", Json::array()));
    if (device.contains("error")) {
        std::cout << fmt::format("  failed: {}\n\n", text(device["error"]));
        return;
    }
    std::cout << fmt::format("  {:<24} {}\n", "family", text(device["family"]));
    for (const auto& limit : device["limits"].items()) {
        std::cout << fmt::format("  {:<24} {}\n", limit.key(), text(limit.value()));
    }
    for (const auto& operation : device["paths"].items()) {
        print_paths(operation.key(), operation.value());
    }
    std::cout << '\n';
}

void print_api(std::string_view api, const Json& description) {
    if (description.contains("error")) {
        std::cout << fmt::format("--api {}: absent: {}\n\n", api, text(description["error"]));
    }
    for (const Json& device : description["devices"]) {
        print_device(api, device);
    }
}

}  // namespace

void run(const InfoRequest& request) {
    Json apis;
    for (const auto& [name, api] : verify::api_names) {
        apis[name] = describe_api(api);
    }
    if (std::all_of(apis.begin(), apis.end(),
                    [](const Json& api) { return api.contains("error"); })) {
        const std::string vulkan = text(apis["vulkan"]["error"]);
        const std::string gl = text(apis["gl"]["error"]);
        throw Failure("{}", vulkan == gl ? vulkan : vulkan + "; " + gl);
    }
    if (request.json) {
        std::cout << apis.dump(2) << '\n';
        return;
    }
    for (const auto& api : apis.items()) {
        print_api(api.key(), api.value());
    }
}

}  // namespace upsweep::cli
