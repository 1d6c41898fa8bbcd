#include "bench/bench.hpp"

#include <algorithm>
#include <ostream>

#include "disguise.hpp"
#include "expectations.hpp"
#include "operations.hpp"
#include "plan.hpp"
#include "report.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::bench {
namespace {

/// A peer that was not asked for by name runs only where it can: on NVIDIA's devices.
Result<std::optional<Peer>> consult_peer(const Options& options, const std::vector<Plan>& plans) {
    std::set<std::string> jobs;
    for (const Plan& plan : plans) {
        const bool nvidia = internal::Access::backend(plan.gpu.device()).profile().device_class ==
                            internal::DeviceClass::nvidia;
        for (const Row* row : rows_of({&plan, 1})) {
            if (!job_of(*row).empty() && (nvidia || !options.cub.empty())) {
                jobs.insert(job_of(*row));
            }
        }
    }
    const std::filesystem::path program = options.cub.empty() ? installed_peer() : options.cub;
    if (jobs.empty() || program.empty()) {
        return std::optional<Peer>();
    }
    auto peer = run_peer(program, jobs);
    UPSWEEP_TRY(peer);
    return std::optional(*std::move(peer));
}

Result<Measurement> measure(Result<Harness>& harness, const Row& row,
                            const Result<verify::AnyOperation>& operation) {
    UPSWEEP_TRY(harness);
    UPSWEEP_TRY(operation);
    return harness->measure(row, *operation);
}

struct Runner {
    const Expectations& expectations;
    const std::optional<Peer>& peer;
    bool swept;
    std::ostream& table;
    std::vector<DeviceReport> reports = {};

    /// The parts share a harness, and so its warm-up.
    void run(Plan& plan) {
        const Device& device = plan.gpu.device();
        std::vector<std::vector<SharedOperation>> operations;
        for (const Part& part : plan.parts) {
            const Disguise disguise(device, part.family);
            operations.push_back(create_operations(device, part.rows));
        }
        const Method method = method_for(device);
        auto harness = Harness::create(plan.gpu, method);
        // Waiting later would let the clocks fall, and busy cores would disturb the CPU times.
        expectations.wait();
        for (std::size_t i = 0; i < plan.parts.size(); ++i) {
            const Part& part = plan.parts[i];
            DeviceReport report = {plan.gpu.info(), part.capabilities, method, part.family, swept};
            table << table_heading(report) << std::flush;
            time_rows(harness, part, operations[i], report);
            time_creations(device, part, report);
            reports.push_back(std::move(report));
        }
    }

    void time_rows(Result<Harness>& harness, const Part& part,
                   const std::vector<SharedOperation>& operations, DeviceReport& report) const {
        for (std::size_t i = 0; i < part.rows.size(); ++i) {
            const Row& row = part.rows[i];
            report.outcomes.push_back(judge(row, measure(harness, row, *operations[i]),
                                            peer ? peer->find(row, report.info.name) : std::nullopt,
                                            expectations.digest_of(row)));
            table << table_line(report.capabilities.api, report.outcomes.back()) << std::flush;
        }
    }

    void time_creations(const Device& device, const Part& part, DeviceReport& report) const {
        const Disguise disguise(device, part.family);
        for (const Creation& creation : part.creations) {
            report.creations.push_back(
                {creation.name(),
                 cold_milliseconds(device, creation, report.method.creation_repeats)});
            table << table_line(report.capabilities.api, report.creations.back()) << std::flush;
        }
    }
};

Result<void> first_failure(const std::vector<DeviceReport>& reports) {
    for (const DeviceReport& report : reports) {
        const auto failure = [&report](std::string_view name, const std::string& reason) {
            return internal::make_error(
                ErrorCode::failed,
                full_name(report.capabilities.api, name) + as_family(report.family), reason);
        };
        const auto failed = std::ranges::find(report.outcomes, Verdict::failed, &Outcome::verdict);
        if (failed != report.outcomes.end()) {
            return failure(failed->row.name(), failed->reason);
        }
        for (const auto& [name, milliseconds] : report.creations) {
            if (!milliseconds) {
                return failure(name, milliseconds.error().message);
            }
        }
    }
    return {};
}

}  // namespace

Result<void> run(const Options& options, std::ostream& report, std::ostream& log) {
    if (std::error_code error;
        !options.cub.empty() && !std::filesystem::is_regular_file(options.cub, error)) {
        return internal::make_error(ErrorCode::unavailable, options.cub.string(),
                                    "no such program");
    }
    auto plans = make_plans(options, log);
    UPSWEEP_TRY(plans);
    const Expectations expectations(rows_of(*plans));
    const auto consulted = consult_peer(options, *plans);
    const std::optional<Peer> peer = consulted ? *consulted : std::nullopt;

    std::ostream& table = options.json ? log : report;
    if (peer) {
        table << "CUB " << peer->version << " on " << peer->device << '\n';
    }
    Runner runner = {expectations, peer, options.sweep, table};
    for (Plan& plan : *plans) {
        runner.run(plan);
    }
    if (options.json) {
        report << to_json(runner.reports, peer);
    }
    UPSWEEP_TRY(first_failure(runner.reports));
    UPSWEEP_TRY(consulted);
    return {};
}

}  // namespace upsweep::bench
