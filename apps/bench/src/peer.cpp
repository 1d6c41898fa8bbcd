#include "peer.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <regex>
#include <sstream>

#include "upsweep/internal/errors.hpp"

#ifdef _WIN32
#define popen _popen
#define pclose _pclose
#endif

namespace upsweep::bench {
namespace {

std::string quoted_for_shell(const std::filesystem::path& program) {
    const std::string path = std::filesystem::absolute(program).string();
#ifdef _WIN32
    return '"' + path + '"';
#else
    return "'" + std::regex_replace(path, std::regex("'"), R"('\'')") + "'";
#endif
}

std::optional<std::string> output_of(const std::string& command) {
    // NOLINTNEXTLINE(bugprone-command-processor): the path is quoted, and the jobs are our own.
    std::FILE* pipe = popen(command.c_str(), "r");
    if (pipe == nullptr) {
        return std::nullopt;
    }
    std::string output;
    for (int character = 0; (character = std::fgetc(pipe)) != EOF;) {
        output += static_cast<char>(character);
    }
    return pclose(pipe) == 0 ? std::optional(output) : std::nullopt;
}

}  // namespace

std::string job_of(const Row& row) {
    return fmt::format("{}:{}", row.peer, row.words);
}

std::optional<PeerTiming> Peer::find(const Row& row, const std::string& device_name) const {
    const auto found = timings.find(job_of(row));
    // GL adds to the name that CUDA and Vulkan give.
    if (found == timings.end() || device_name.find(device) == std::string::npos) {
        return std::nullopt;
    }
    return found->second;
}

std::filesystem::path installed_peer() {
    std::error_code error;
    auto path = std::filesystem::read_symlink("/proc/self/exe", error);
    path.replace_filename("upsweep-cub");
    return !error && std::filesystem::exists(path, error) ? path : std::filesystem::path();
}

Result<Peer> run_peer(const std::filesystem::path& program, const std::set<std::string>& jobs) {
    const auto output =
        output_of(fmt::format("{} {}", quoted_for_shell(program), fmt::join(jobs, " ")));
    if (!output) {
        return internal::make_error(ErrorCode::failed, program.string(), "the CUB peer failed");
    }
    Peer peer;
    std::istringstream lines(*output);
    std::getline(lines, peer.device);
    std::getline(lines, peer.version);
    std::string job;
    for (PeerTiming timing; lines >> job >> timing.microseconds >> timing.digest;) {
        peer.timings[job] = timing;
    }
    for (const std::string& asked : jobs) {
        if (!peer.timings.contains(asked)) {
            return internal::make_error(ErrorCode::failed, program.string(),
                                        "the CUB peer gave no time for ", asked);
        }
    }
    return peer;
}

}  // namespace upsweep::bench
