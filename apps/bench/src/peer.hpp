#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "bench/rows.hpp"

namespace upsweep::bench {

struct PeerTiming {
    double microseconds = 0;
    std::uint32_t digest = 0;
};

/// What `upsweep-cub` printed.
struct Peer {
    std::string device;
    std::string version;
    std::map<std::string, PeerTiming> timings;

    /// Nothing if the row has no peer, or the peer ran on another kind of device.
    [[nodiscard]] std::optional<PeerTiming> find(const Row& row,
                                                 const std::string& device_name) const;
};

/// The peer's argument for a row. Empty if it has no job that gives the same result.
std::string job_of(const Row& row);

/// Empty if there is no peer beside the running program.
std::filesystem::path installed_peer();

/// Fails unless the program succeeds and answers every job.
Result<Peer> run_peer(const std::filesystem::path& program, const std::set<std::string>& jobs);

}  // namespace upsweep::bench
