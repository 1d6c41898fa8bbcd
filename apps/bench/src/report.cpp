#include "report.hpp"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>

#include "verify/names.hpp"

namespace upsweep::bench {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view columns = "{:<56}{:>11} {:>9} {:>7} {:>9} {:>7} {:>6} {:>11}{}\n";

const char* status_of(Verdict verdict) {
    return std::array{"ok", "skipped", "failed"}.at(static_cast<std::size_t>(verdict));
}

std::optional<double> ratio(double microseconds, std::optional<double> reference) {
    return reference && *reference > 0 ? std::optional(microseconds / *reference) : std::nullopt;
}

std::string cell(std::optional<double> value, int decimals) {
    return value ? fmt::format("{:.{}f}", *value, decimals) : "-";
}

std::string note_on(const Measurement& measurement) {
    if (measurement.allocations) {
        return fmt::format("  CPU time; {:.3g} allocations", *measurement.allocations);
    }
    return measurement.steady ? "" : "  unsteady";
}

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json();
}

Json row_json(const Outcome& outcome) {
    const Row& row = outcome.row;
    Json json = {{"name", row.name()},
                 {"family", row.family},
                 {"words", row.words},
                 {"elements", row.live_count()},
                 {"status", status_of(outcome.verdict)}};
    if (outcome.verdict != Verdict::ok) {
        json["reason"] = outcome.reason;
    }
    if (!outcome.measurement) {
        return json;
    }
    const Measurement& measured = *outcome.measurement;
    json["microseconds"] = measured.microseconds;
    json["copy_microseconds"] = or_null(measured.copy_microseconds);
    json["copy_ratio"] = or_null(ratio(measured.microseconds, measured.copy_microseconds));
    json["cub_microseconds"] = or_null(outcome.cub_microseconds);
    json["cub_ratio"] = or_null(ratio(measured.microseconds, outcome.cub_microseconds));
    json["steady"] = measured.steady;
    json["dispatches"] = measured.dispatches;
    json["scratch_bytes"] = measured.scratch_bytes;
    json["allocations"] = or_null(measured.allocations);
    return json;
}

Json creation_json(const CreationOutcome& outcome) {
    if (!outcome.milliseconds) {
        return {{"name", outcome.name},
                {"status", status_of(Verdict::failed)},
                {"reason", outcome.milliseconds.error().message}};
    }
    return {{"name", outcome.name},
            {"status", status_of(Verdict::ok)},
            {"milliseconds", *outcome.milliseconds}};
}

Json device_json(const DeviceReport& device) {
    Json rows = Json::array();
    for (const Outcome& outcome : device.outcomes) {
        rows.push_back(row_json(outcome));
    }
    Json creations = Json::array();
    for (const CreationOutcome& outcome : device.creations) {
        creations.push_back(creation_json(outcome));
    }
    const Json method = {{"timer", "GPU timestamps; a CPU clock for the record rows"},
                         {"statistic", "median"},
                         {"repeats", device.method.repeats},
                         {"warm_up_milliseconds", device.method.warm_up.count()},
                         {"attempts", device.method.attempts},
                         {"creation_repeats", device.method.creation_repeats}};
    return {{"api", verify::name_of(device.capabilities.api)},
            {"name", device.info.name},
            {"driver", device.info.driver},
            {"version", device.info.version},
            {"family", verify::name_of(device.family)},
            {"swept", device.swept},
            {"subgroup_size", device.capabilities.subgroup_size},
            {"max_invocations", device.capabilities.max_invocations},
            {"method", method},
            {"rows", rows},
            {"creations", creations}};
}

}  // namespace

Outcome judge(const Row& row, const Result<Measurement>& measurement,
              const std::optional<PeerTiming>& peer, std::uint32_t expected_digest) {
    if (!measurement) {
        const auto& [code, message] = measurement.error();
        return {row, code == ErrorCode::too_large ? Verdict::skipped : Verdict::failed, message};
    }
    if (measurement->digest != expected_digest) {
        return {row, Verdict::failed,
                fmt::format("wrong result, in {:.1f} us", measurement->microseconds)};
    }
    if (peer && peer->digest != expected_digest) {
        return {row, Verdict::failed, "wrong result from CUB", *measurement};
    }
    return {.row = row,
            .measurement = *measurement,
            .cub_microseconds = peer ? std::optional(peer->microseconds) : std::nullopt};
}

std::string full_name(Api api, std::string_view row_name) {
    return fmt::format("{}/{}", verify::name_of(api), row_name);
}

std::string as_family(verify::Family family) {
    return family == verify::Family::own ? "" : " as " + verify::name_of(family);
}

std::string table_heading(const DeviceReport& device) {
    return fmt::format("{} {} on {} ({}){}, median of {}\n",
                       verify::name_of(device.capabilities.api), device.info.version,
                       device.info.name, device.info.driver, as_family(device.family),
                       device.method.repeats) +
           fmt::format(columns, "row/words", "us", "copy us", "x copy", "CUB us", "x CUB", "disp.",
                       "scratch B", "");
}

std::string table_line(Api api, const Outcome& outcome) {
    const std::string name = full_name(api, outcome.row.name());
    const std::string verdict = fmt::format("  {}: {}", status_of(outcome.verdict), outcome.reason);
    if (!outcome.measurement) {
        return fmt::format("{:<56}{}\n", name, verdict);
    }
    const Measurement& measured = *outcome.measurement;
    const double time = measured.microseconds;
    return fmt::format(
        columns, name, cell(time, 2), cell(measured.copy_microseconds, 1),
        cell(ratio(time, measured.copy_microseconds), 3), cell(outcome.cub_microseconds, 1),
        cell(ratio(time, outcome.cub_microseconds), 3), measured.dispatches, measured.scratch_bytes,
        outcome.verdict == Verdict::ok ? note_on(measured) : verdict);
}

std::string table_line(Api api, const CreationOutcome& outcome) {
    const std::string name = full_name(api, outcome.name);
    return outcome.milliseconds
               ? fmt::format("{:<56}{:>11.1f} ms, cold\n", name, *outcome.milliseconds)
               : fmt::format("{:<56}  failed: {}\n", name, outcome.milliseconds.error().message);
}

std::string to_json(const std::vector<DeviceReport>& devices, const std::optional<Peer>& peer) {
    Json json = {{"upsweep", UPSWEEP_VERSION}, {"cub", nullptr}, {"devices", Json::array()}};
    if (peer) {
        json["cub"] = {{"device", peer->device}, {"version", peer->version}};
    }
    for (const DeviceReport& device : devices) {
        json["devices"].push_back(device_json(device));
    }
    return json.dump(2) + '\n';
}

}  // namespace upsweep::bench
