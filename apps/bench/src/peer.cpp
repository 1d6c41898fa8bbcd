#include "peer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <regex>
#include <sstream>
#include <vector>

#include "upsweep/internal/errors.hpp"
#include "workgroup_rows.hpp"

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

/// As few as hold all jobs, since each warms up anew.
std::vector<std::string> commands_for(const std::filesystem::path& program,
                                      const std::set<std::string>& jobs) {
    // Within what cmd.exe takes in a line, and Linux in one argument of the shell.
#ifdef _WIN32
    constexpr std::size_t most_characters = 8'000;
#else
    constexpr std::size_t most_characters = 100'000;
#endif
    std::vector<std::string> commands;
    for (const std::string& job : jobs) {
        if (commands.empty() || commands.back().size() + job.size() >= most_characters) {
            commands.push_back(quoted_for_shell(program));
        }
        commands.back() += ' ' + job;
    }
    return commands;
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

/// The peer's name for what gives the row's result, or nothing.
struct JobName {
    const Row& row;

    template <typename Options>
    static std::string of_u32(const Options& options, const std::string& flat_name) {
        if (options.type != Type::u32 || options.layout == Layout::tensor_axis) {
            return {};
        }
        return options.layout == Layout::segments ? "segmented-" + flat_name : flat_name;
    }

    std::string operator()(const ScanOptions& options) const {
        if (options.layout != Layout::flat ||
            (options.custom != nullptr && options.custom->has_operator) || options.reverse ||
            options.gpu_count || options.monotone) {
            return {};
        }
        if (options.op == Op::affine2d) {
            return "scan-affine2d";
        }
        constexpr std::array summed = {Type::u32, Type::f32, Type::u64, Type::uvec4};
        const bool known = options.op == Op::add && options.kind == Kind::exclusive &&
                           std::ranges::count(summed, options.type) != 0;
        return known ? fmt::format("scan-{}", verify::format_of(options.type).name) : "";
    }

    std::string operator()(const ReduceOptions& options) const {
        if (options.op == Op::argmax) {
            return options.type == Type::f32 && options.layout == Layout::flat ? "argmax" : "";
        }
        return options.op == Op::add ? of_u32(options, "reduce") : "";
    }

    std::string operator()(const SortOptions& options) const {
        if (options.indices) {
            return options.type == Type::u64 && options.layout == Layout::flat ? "argsort-u64" : "";
        }
        if (options.payload_words > 1) {
            return {};
        }
        return of_u32(options, options.payload_words == 0 ? "sort-keys" : "sort-pairs");
    }

    std::string operator()(const CompactOptions& options) const {
        if (options.keep == Keep::flagged) {
            return {};
        }
        return options.type == Type::u64 ? "compact-u64" : "compact";
    }

    std::string operator()(const HistogramOptions& options) const {
        if (options.bins != 256 || options.type == Type::u16) {
            return {};
        }
        return fmt::format("histogram-{}{}", verify::format_of(options.type).name,
                           row.call.distinct_keys == 1 ? "-equal" : "");
    }

    std::string operator()(const KeyRunsOptions& /*options*/) const { return "runs"; }
    std::string operator()(const auto& /*other_options*/) const { return {}; }
};

}  // namespace

std::string job_of(const Row& row) {
    if (workgroup::has_row(row.family)) {
        return workgroup::job_of(row);
    }
    const std::string name = std::visit(JobName{row}, row.options);
    const verify::Elements elements = verify::elements_of(row.options);
    if (name.empty() || row.measure != Measure::gpu_time || row.call.offsets.input != 0 ||
        elements.output_type != elements.input_type) {
        return {};
    }
    const std::string job = fmt::format("{}:{}", name, row.words);
    return row.cuts.length == 0
               ? job
               : fmt::format("{}:{}:{}", job, static_cast<int>(row.cuts.spread), row.cuts.length);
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
    Peer peer;
    for (const std::string& command : commands_for(program, jobs)) {
        const auto output = output_of(command);
        if (!output) {
            return internal::make_error(ErrorCode::failed, program.string(), "the CUB peer failed");
        }
        std::istringstream lines(*output);
        std::getline(lines, peer.device);
        std::getline(lines, peer.version);
        std::string job;
        for (PeerTiming timing; lines >> job >> timing.microseconds >> timing.digest;) {
            peer.timings[job] = timing;
        }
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
