#include "bench/bench.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <ostream>
#include <regex>
#include <sstream>

#include "creation_cost.hpp"
#include "operations.hpp"
#include "report.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/names.hpp"

namespace upsweep::bench {
namespace {

/// One device and the rows that it runs.
struct Plan {
    standalone::Gpu gpu;
    std::vector<Row> rows;
    std::vector<Creation> creations;
};

/// By row name. Threads work them out while the peer runs and kernels compile.
using Expectations = std::map<std::string, std::shared_future<std::uint32_t>>;

Result<std::regex> compile_filter(const std::string& filter) {
    try {
        return std::regex(filter);
    } catch (const std::regex_error& error) {
        return internal::invalid("filter", "not a regular expression: ", error.what());
    }
}

Result<std::vector<Row>> named_rows(const std::string& names) {
    std::vector<Row> rows;
    std::istringstream list(names);
    for (std::string name; std::getline(list, name, ',');) {
        auto row = find_row(name);
        UPSWEEP_TRY(row);
        rows.push_back(*std::move(row));
    }
    return rows;
}

template <typename AnyRow>
std::vector<AnyRow> matching(std::vector<AnyRow> rows, Api api, const std::regex& filter,
                             Algorithm algorithm) {
    std::erase_if(rows, [&](const AnyRow& row) {
        return !std::regex_search(full_name(api, row.name()), filter);
    });
    for (AnyRow& row : rows) {
        default_algorithm(row.options, algorithm);
    }
    return rows;
}

Result<std::vector<Plan>> make_plans(const Options& options, std::ostream& log) {
    const auto filter = compile_filter(options.filter);
    UPSWEEP_TRY(filter);
    const bool named = !options.rows.empty();
    const auto offered = named ? named_rows(options.rows) : all_rows();
    UPSWEEP_TRY(offered);
    const auto offered_creations = named ? std::vector<Creation>() : all_creations();
    std::vector<Plan> plans;
    std::vector<Error> left_out;
    for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
        std::vector<Row> rows = matching(*offered, api, *filter, options.algorithm);
        std::vector<Creation> creations =
            matching(offered_creations, api, *filter, options.algorithm);
        if ((rows.empty() && creations.empty()) || options.api.value_or(api) != api) {
            continue;
        }
        auto gpu = standalone::open(api, options.device);
        if (!gpu && gpu.error().code == ErrorCode::unavailable) {
            left_out.push_back(gpu.error());
            continue;
        }
        UPSWEEP_TRY(gpu);
        const bool on_cpu = is_cpu_driver(gpu->device());
        if (on_cpu && !plans.empty() && options.filter.empty()) {
            left_out.push_back(
                internal::unsupported(verify::name_of(api), "a CPU driver; ask with --api"));
            continue;
        }
        const auto most = options.max_size.value_or(on_cpu && !named ? 1 << 16 : 1 << 28);
        std::erase_if(rows, [most](const Row& row) { return row.words > most; });
        std::erase_if(creations, [&](const Creation& creation) {
            return Creation::words > most || !creation.suits(gpu->device().capabilities());
        });
        if (!rows.empty() || !creations.empty()) {
            plans.push_back({*std::move(gpu), std::move(rows), std::move(creations)});
        }
    }
    if (plans.empty()) {
        return left_out.empty()
                   ? internal::invalid("filter", "no row within the maximum size matches")
                   : left_out.front();
    }
    for (const Error& error : left_out) {
        log << "left out: " << error.message << '\n';
    }
    return plans;
}

Expectations start_expectations(const std::vector<Plan>& plans) {
    Expectations expectations;
    for (const Plan& plan : plans) {
        for (const Row& row : plan.rows) {
            if (auto& expected = expectations[row.name()]; !expected.valid()) {
                expected = std::async(std::launch::async, expected_digest, row);
            }
        }
    }
    return expectations;
}

/// A peer that was not asked for by name runs only where it can: on NVIDIA's devices.
Result<std::optional<Peer>> consult_peer(const Options& options, const std::vector<Plan>& plans) {
    std::set<std::string> jobs;
    for (const Plan& plan : plans) {
        const bool nvidia = internal::Access::backend(plan.gpu.device()).profile().device_class ==
                            internal::DeviceClass::nvidia;
        for (const Row& row : plan.rows) {
            if (!job_of(row).empty() && (nvidia || !options.cub.empty())) {
                jobs.insert(job_of(row));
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

DeviceReport run_plan(Plan& plan, const Expectations& expectations, const std::optional<Peer>& peer,
                      std::ostream& table) {
    const Device& device = plan.gpu.device();
    DeviceReport report = {plan.gpu.info(), device.capabilities(), method_for(device)};
    table << table_heading(report) << std::flush;
    const std::vector<SharedOperation> operations = create_operations(device, plan.rows);
    auto harness = Harness::create(plan.gpu, report.method);
    // Waiting later would let the clocks fall, and busy cores would disturb the CPU times.
    for (const auto& [name, expected] : expectations) {
        expected.wait();
    }
    for (std::size_t i = 0; i < plan.rows.size(); ++i) {
        const Row& row = plan.rows[i];
        report.outcomes.push_back(judge(row, measure(harness, row, *operations[i]),
                                        peer ? peer->find(row, report.info.name) : std::nullopt,
                                        expectations.at(row.name()).get()));
        table << table_line(report.capabilities.api, report.outcomes.back()) << std::flush;
    }
    for (const Creation& creation : plan.creations) {
        report.creations.push_back(
            {creation.name(), cold_milliseconds(device, creation, report.method.creation_repeats)});
        table << table_line(report.capabilities.api, report.creations.back()) << std::flush;
    }
    return report;
}

Result<void> first_failure(const std::vector<DeviceReport>& reports) {
    for (const DeviceReport& report : reports) {
        const auto failed = std::ranges::find(report.outcomes, Verdict::failed, &Outcome::verdict);
        if (failed != report.outcomes.end()) {
            return internal::make_error(ErrorCode::failed,
                                        full_name(report.capabilities.api, failed->row.name()),
                                        failed->reason);
        }
        for (const auto& [name, milliseconds] : report.creations) {
            if (!milliseconds) {
                return internal::make_error(ErrorCode::failed,
                                            full_name(report.capabilities.api, name),
                                            milliseconds.error().message);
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
    const Expectations expectations = start_expectations(*plans);
    const auto consulted = consult_peer(options, *plans);
    const std::optional<Peer> peer = consulted ? *consulted : std::nullopt;

    std::ostream& table = options.json ? log : report;
    if (peer) {
        table << "CUB " << peer->version << " on " << peer->device << '\n';
    }
    std::vector<DeviceReport> reports;
    for (Plan& plan : *plans) {
        reports.push_back(run_plan(plan, expectations, peer, table));
    }
    if (options.json) {
        report << to_json(reports, peer);
    }
    UPSWEEP_TRY(first_failure(reports));
    UPSWEEP_TRY(consulted);
    return {};
}

}  // namespace upsweep::bench
