#pragma once

#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <random>
#include <sstream>

#include "bench/bench.hpp"
#include "bench/harness.hpp"
#include "peer.hpp"
#include "support/devices.hpp"
#include "support/results.hpp"

namespace upsweep::bench {

/// Mesa's GL and ES compile only the kernels that a row dispatches.
inline test::Target main_target() {
    return test::api_targets().back();
}

struct Invocation {
    Result<void> status;
    std::string report;
    std::string log;

    explicit Invocation(Options options) {
        options.api = main_target().api;
        options.device = test::options_of(main_target());
        std::ostringstream report_stream;
        std::ostringstream log_stream;
        status = run(options, report_stream, log_stream);
        report = report_stream.str();
        log = log_stream.str();
    }

    [[nodiscard]] nlohmann::json devices() const {
        return nlohmann::json::parse(report).at("devices");
    }
    [[nodiscard]] nlohmann::json rows() const { return devices().at(0).at("rows"); }
};

/// A script that stands in for `upsweep-cub`, under a name that a shell would take apart.
class MockPeer {
public:
    MockPeer(const std::string& device, const std::string& answers, int exit_code = 0) {
        std::ofstream(path) << "#!/bin/sh\ncat <<'END'\n"
                            << device << "\n1.2.3\n"
                            << answers << "END\nexit " << exit_code << '\n';
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    }
    MockPeer(const MockPeer&) = delete;
    MockPeer& operator=(const MockPeer&) = delete;
    ~MockPeer() { std::filesystem::remove(path); }

    const std::filesystem::path path =
        testing::TempDir() + "the peer's $copy " + std::to_string(std::random_device()());
};

inline std::string answer(std::string_view row_name, std::uint32_t digest_error = 0) {
    const Row row = test::must(find_row(row_name));
    return job_of(row) + " 8 " + std::to_string(expected_digest(row) + digest_error) + '\n';
}

inline std::string device_name() {
    return test::gpu(main_target()).info().name;
}

}  // namespace upsweep::bench
