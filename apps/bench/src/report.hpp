#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "bench/harness.hpp"
#include "peer.hpp"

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

struct DeviceReport {
    standalone::DeviceInfo info;
    Capabilities capabilities;
    Method method;
    std::vector<Outcome> outcomes = {};
};

/// Such as "vulkan/scan-u32/2^20".
std::string full_name(Api api, const Row& row);

std::string table_heading(const DeviceReport& device);
std::string table_line(Api api, const Outcome& outcome);
std::string to_json(const std::vector<DeviceReport>& devices, const std::optional<Peer>& peer);

}  // namespace upsweep::bench
