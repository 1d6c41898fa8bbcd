#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/harness.hpp"
#include "peer.hpp"
#include "verify/families.hpp"

namespace upsweep::bench {

enum class Verdict {
    ok,
    /// The device cannot take a row of this size.
    skipped,
    failed,
};

struct Outcome {
    Row row;
    Verdict verdict = Verdict::ok;
    std::string reason = {};
    /// Only of a right result.
    std::optional<Measurement> measurement = {};
    std::optional<double> cub_microseconds = {};
};

Outcome judge(const Row& row, const Result<Measurement>& measurement,
              const std::optional<PeerTiming>& peer, std::uint32_t expected_digest);

struct CreationOutcome {
    std::string name;
    Result<double> milliseconds;
};

struct DeviceReport {
    standalone::DeviceInfo info;
    /// As the family has them.
    Capabilities capabilities;
    Method method;
    verify::Family family = verify::Family::own;
    /// The outcomes are a sweep's.
    bool swept = false;
    std::vector<Outcome> outcomes = {};
    std::vector<CreationOutcome> creations = {};
};

/// Such as "vulkan/scan-u32/2^20".
std::string full_name(Api api, std::string_view row_name);

/// Such as " as amd". Empty for the device itself.
std::string as_family(verify::Family family);

std::string table_heading(const DeviceReport& device);
std::string table_line(Api api, const Outcome& outcome);
std::string table_line(Api api, const CreationOutcome& outcome);
std::string to_json(const std::vector<DeviceReport>& devices, const std::optional<Peer>& peer);

}  // namespace upsweep::bench
