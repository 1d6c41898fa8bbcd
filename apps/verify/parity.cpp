#include "verify/parity.hpp"

#include <algorithm>
#include <array>
#include <ostream>
#include <string_view>

#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/parity_cases.hpp"
#include "verify/parity_report.hpp"

namespace upsweep::verify {
namespace {

std::size_t digest_of(const Outcome& outcome) {
    std::size_t digest = 0;
    for (const Words* words : {&outcome.output, &outcome.total, &outcome.payload}) {
        const std::string_view bytes(reinterpret_cast<const char*>(words->data()),
                                     words->size() * 4);
        digest = digest * 31 + std::hash<std::string_view>{}(bytes);
    }
    return digest;
}

/// Runs cases on one open device.
struct Session {
    const ParityOptions& options;
    standalone::Gpu& gpu;
    std::string column;
    std::vector<ParityRun>& runs;

    [[nodiscard]] const Capabilities& capabilities() const { return gpu.device().capabilities(); }

    /// One tile, a few, and many. A GPU needs more of them before its workgroups race.
    [[nodiscard]] std::array<std::uint64_t, 3> counts() const {
        const bool software = internal::Access::backend(gpu.device()).profile().device_class ==
                              internal::DeviceClass::software;
        return {101, 20'011, software ? 100'003U : 1'000'003U};
    }

    [[nodiscard]] std::string command(const ParityCase& item, Algorithm algorithm) const {
        constexpr std::array algorithm_names = {"auto", "single-pass", "multi-pass"};
        return std::string("upsweep parity --case ") + item.name + " --seed " +
               std::to_string(options.seed) + " --api " + name_of(capabilities().api) +
               " --device " + std::to_string(options.device.device) + " --algorithm " +
               algorithm_names.at(static_cast<std::size_t>(algorithm)) +
               (capabilities().subgroup_size == 0 ? " --no-subgroups" : "") +
               (options.device.minimum_limits ? " --limits minimum" : "");
    }

    /// Gives the path of the largest count.
    std::optional<internal::Path> run(const ParityCase& item, Algorithm algorithm) {
        ParityRun run = {.case_name = item.name, .column = column};
        run.command = command(item, algorithm);
        const auto subject = Subject::create(gpu, with_algorithm(item.options, algorithm));
        if (!subject) {
            run.failure = subject.error().message;
            runs.push_back(run);
            return std::nullopt;
        }
        for (const std::uint64_t count : counts()) {
            const Case description = item.sized(count, options.seed);
            const Outcome outcome = subject->run(description);
            if (const auto explanation = subject->explain(description.count)) {
                run.path = explanation->path;
            }
            run.count = description.count;
            run.digest = digest_of(outcome);
            run.failure = outcome.failure;
            runs.push_back(run);
        }
        return run.path;
    }

    void run(const ParityCase& item) {
        const auto type = std::visit([](const auto& given) { return given.type; }, item.options);
        if (type == Type::f64 && !capabilities().f64) {
            return;
        }
        const auto chosen = run(item, options.algorithm);
        if (options.algorithm != Algorithm::automatic || !chosen) {
            return;
        }
        if (chosen != internal::Path::single_pass && capabilities().single_pass) {
            run(item, Algorithm::single_pass);
        }
        if (chosen != internal::Path::multi_pass) {
            run(item, Algorithm::multi_pass);
        }
    }
};

Result<std::vector<ParityCase>> chosen_cases(const std::string& only_case) {
    std::vector<ParityCase> cases = parity_cases();
    std::string names;
    for (const ParityCase& item : cases) {
        if (item.name == only_case) {
            return std::vector{item};
        }
        names += " " + item.name;
    }
    if (!only_case.empty()) {
        return internal::invalid("case", "none is called '", only_case, "'; there are", names);
    }
    return cases;
}

/// A column with subgroups if they are there and allowed, and one without.
Status run_api(const ParityOptions& options, Api api, const std::vector<ParityCase>& cases,
               ParityReport& report, std::ostream& progress) {
    standalone::Options device = options.device;
    for (bool again = true; again; device.allow_subgroups = false) {
        auto gpu = standalone::open(api, device);
        // The second code is that of a device index past the last: the APIs' lists may differ.
        if (!gpu && (gpu.error().code == ErrorCode::unavailable ||
                     gpu.error().code == ErrorCode::invalid_argument)) {
            report.columns.push_back({name_of(api), gpu.error().message});
            return {};
        }
        UPSWEEP_TRY(gpu);
        if (options.on_open) {
            options.on_open(*gpu);
        }
        const std::uint32_t lanes = gpu->device().capabilities().subgroup_size;
        again = lanes != 0;
        const std::string column = name_of(api) + std::string(again ? "+subgroups" : "");
        report.columns.push_back({column, "", gpu->info(), lanes});
        Session session = {options, *gpu, column, report.runs};
        progress << column << ' ' << std::flush;
        for (const ParityCase& item : cases) {
            session.run(item);
            progress << '.' << std::flush;
        }
        progress << '\n';
    }
    return {};
}

Status verdict(const ParityReport& report) {
    if (report.runs.empty()) {
        const std::string& absence = report.columns.front().absence;
        return internal::make_error(ErrorCode::unavailable, "parity", "nothing to compare: ",
                                    absence.empty() ? "no device can run the case" : absence);
    }
    const auto wrong = std::count_if(report.runs.begin(), report.runs.end(),
                                     [](const ParityRun& run) { return !run.failure.empty(); });
    if (wrong != 0) {
        return internal::make_error(ErrorCode::failed, "parity", wrong, " of ", report.runs.size(),
                                    " runs do not match the CPU reference");
    }
    return {};
}

}  // namespace

Status run_parity(const ParityOptions& options, std::ostream& report, std::ostream& progress) {
    const auto cases = chosen_cases(options.only_case);
    UPSWEEP_TRY(cases);
    ParityReport results = {.seed = options.seed};
    for (const ParityCase& item : *cases) {
        results.case_names.push_back(item.name);
    }
    for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
        if (options.api.value_or(api) == api) {
            UPSWEEP_TRY(run_api(options, api, *cases, results, progress));
        }
    }
    (options.json ? write_json : write_table)(results, report);
    return verdict(results);
}

}  // namespace upsweep::verify
