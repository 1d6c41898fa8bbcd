#include "verify/parity.hpp"

#include <algorithm>
#include <array>
#include <future>
#include <mutex>
#include <ostream>
#include <string_view>

#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/absence.hpp"
#include "verify/catalog.hpp"
#include "verify/names.hpp"
#include "verify/parity_report.hpp"
#include "verify/subject.hpp"

namespace upsweep::verify {
namespace {

/// With about `count` elements.
Case sized_case(const CatalogEntry& item, std::uint64_t count, std::uint64_t seed) {
    Case result = item.description;
    result.count = count;
    result.seed = seed;
    std::uint64_t countable = count;
    if (layout_of(item.options) == Layout::reset_list) {
        result.resets = {count / 5, count / 5, count / 2};
    }
    if (layout_of(item.options) == Layout::segments) {
        Random random(seed);
        result.segments = random_segments(random, 3, static_cast<std::uint32_t>(count) - 2, 20, 4);
        countable = result.segments.size() - 1;
    }
    result.gpu_count = countable - countable / 8;
    if (const auto open = std::ranges::find(result.shape, 0); open != result.shape.end()) {
        *open = 1;
        *open = std::max<std::uint64_t>(count / count_of(result.shape), 1);
        result.count = count_of(result.shape);
        result.k = std::min(result.k, result.shape.back());
    }
    if (option_or(item.options, false,
                  [](const auto& given) -> decltype(given.strided) { return given.strided; })) {
        // A gap of three items follows each line.
        const Storage storage = elements_of(item.options).input;
        const std::uint64_t line_items = result.shape.back() * storage.words + 3;
        result.input_strides =
            pitched_strides(result.shape, storage.bytes(), line_items * storage.unit_bytes);
    }
    return result;
}

std::size_t digest_of(const Outcome& outcome) {
    std::size_t digest = 0;
    for (const Words* words :
         {&outcome.output, &outcome.total, &outcome.payload, &outcome.indices}) {
        const std::string_view bytes(reinterpret_cast<const char*>(words->data()),
                                     words->size() * 4);
        digest = digest * 31 + std::hash<std::string_view>{}(bytes);
    }
    return digest;
}

bool is_software(const standalone::Gpu& gpu) {
    return internal::Access::backend(gpu.device()).profile().device_class ==
           internal::DeviceClass::software;
}

/// Runs cases on one open device.
struct Session {
    const ParityOptions& options;
    standalone::Gpu& gpu;
    std::string column;
    /// Chooses the path of a case that takes only one. Neighbouring columns start with different
    /// turns.
    std::uint64_t turn = 0;
    std::vector<ParityRun> runs = {};

    [[nodiscard]] const Capabilities& capabilities() const { return gpu.device().capabilities(); }

    [[nodiscard]] bool allows_single_pass(const CatalogEntry& item) const {
        const auto* scan = std::get_if<ScanOptions>(&item.options);
        const bool ruled_out = scan != nullptr && scan->in_place &&
                               has_fault(internal::Access::backend(gpu.device()).profile(),
                                         internal::DriverFault::no_device_fence);
        return capabilities().single_pass && !ruled_out &&
               offers(item.options, Algorithm::single_pass);
    }

    [[nodiscard]] std::string command(const CatalogEntry& item, Algorithm algorithm) const {
        return std::string("upsweep parity --case ") + item.name + " --seed " +
               std::to_string(options.seed) + " --api " + name_of(capabilities().api) +
               " --device " + std::to_string(options.device.device) + " --algorithm " +
               name_of(algorithm) + (capabilities().subgroup_size == 0 ? " --no-subgroups" : "") +
               (options.device.minimum_limits ? " --limits minimum" : "");
    }

    void run(const CatalogEntry& item, Algorithm algorithm, bool with_one_tile = true) {
        ParityRun run = {.case_name = item.name, .column = column};
        run.command = command(item, algorithm);
        const auto subject = Subject::create(gpu, with_algorithm(item.options, algorithm));
        if (!subject) {
            run.failure = subject.error().message;
            runs.push_back(run);
            return;
        }
        // One tile, a few, and many. A GPU needs more of them before its workgroups race.
        const std::array counts = {101, 20'011, is_software(gpu) ? 100'003 : 1'000'003};
        for (const int count : std::span(counts).subspan(with_one_tile ? 0 : 1)) {
            const Case description = sized_case(item, count, options.seed);
            const Outcome outcome = subject->run(description);
            if (const auto explanation = subject->explain(description.count)) {
                run.path = explanation->path;
            }
            run.count = description.count;
            run.digest = digest_of(outcome);
            run.failure = outcome.failure;
            runs.push_back(run);
        }
    }

    void run_every_path(const CatalogEntry& item) {
        run(item, Algorithm::automatic);
        const std::optional<internal::Path> chosen = runs.back().path;
        if (chosen && chosen != internal::Path::single_pass && allows_single_pass(item)) {
            run(item, Algorithm::single_pass);
        }
        if (chosen && chosen != internal::Path::multi_pass) {
            run(item, Algorithm::multi_pass);
        }
        if (takes_one_workgroup(item.options)) {
            run(item, Algorithm::one_workgroup);
        }
    }

    [[nodiscard]] bool takes_every_path(const CatalogEntry& item) const {
        return (item.uses & every_path) != 0 || !options.only_case.empty() ||
               ((item.uses & every_path_on_a_gpu) != 0 && !is_software(gpu));
    }

    void run(const CatalogEntry& item) {
        const bool single_pass = turn++ % 2 == 0 && allows_single_pass(item);
        if (needs_f64(item.options) && !capabilities().f64) {
            return;
        }
        if (options.algorithm != Algorithm::automatic) {
            run(item, options.algorithm);
        } else if (takes_every_path(item)) {
            run_every_path(item);
        } else if (!single_pass) {
            run(item, Algorithm::multi_pass);
        } else if (is_software(gpu)) {
            // The multi-pass path has the kernel for one tile anyway.
            run(item, Algorithm::single_pass, !has_algorithm(item.options));
        } else {
            run(item, Algorithm::automatic);
        }
    }
};

Result<std::vector<CatalogEntry>> chosen_cases(const std::string& only_case) {
    std::vector<CatalogEntry> cases = catalog(in_parity);
    std::string names;
    for (const CatalogEntry& item : cases) {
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

/// Runs the columns of the table.
class Columns {
public:
    Columns(const ParityOptions& options, const std::vector<CatalogEntry>& cases,
            std::ostream& progress)
        : options_(options), cases_(cases), progress_(progress) {}

    /// Adds a column with subgroups if they are there and allowed, and one without.
    void start(Api api, std::vector<ParityColumn>& columns) {
        const auto gpu = standalone::open(api, options_.device);
        if (!gpu) {
            // The second code is that of a device index past the last: the APIs' lists may differ.
            const bool absent = gpu.error().code == ErrorCode::unavailable ||
                                gpu.error().code == ErrorCode::invalid_argument;
            columns.push_back({name_of(api), cause_of(gpu.error())});
            if (!absent) {
                started_.push_back(std::async(std::launch::deferred, &Columns::unopened, this, api,
                                              name_of(api), gpu.error()));
            }
            return;
        }
        // A CPU driver spends its time compiling, on one core for each device.
        const auto policy = is_software(*gpu) ? std::launch::async : std::launch::deferred;
        const auto add = [&](const std::string& name, std::uint32_t lanes) {
            columns.push_back({name, "", gpu->info(), lanes});
            tell(describe(columns.back()));
            started_.push_back(
                std::async(policy, &Columns::run, this, api, columns.back(), started_.size()));
        };
        if (const std::uint32_t lanes = gpu->device().capabilities().subgroup_size; lanes != 0) {
            add(name_of(api) + "+subgroups", lanes);
        }
        add(name_of(api), 0);
    }

    std::vector<ParityRun> finish() {
        Runs all;
        for (auto& column : started_) {
            const Runs runs = column.get();
            all.insert(all.end(), runs.begin(), runs.end());
        }
        return all;
    }

private:
    using Runs = std::vector<ParityRun>;

    /// If a driver crashes or hangs, these lines are all that there is to report.
    void tell(const std::string& line) {
        const std::lock_guard lock(progress_mutex_);
        progress_ << line << '\n' << std::flush;
    }

    /// The column of a device that is there, but does not open.
    [[nodiscard]] Runs unopened(Api api, const std::string& column, const Error& error) const {
        return {{.case_name = cases_.front().name,
                 .column = column,
                 .failure = error.message,
                 .command = "upsweep parity --api " + name_of(api) + " --device " +
                            std::to_string(options_.device.device)}};
    }

    Runs run(Api api, const ParityColumn& column, std::size_t index) {
        standalone::Options device = options_.device;
        device.allow_subgroups = column.lanes != 0;
        auto gpu = standalone::open(api, device);
        if (!gpu) {
            return unopened(api, column.name, gpu.error());
        }
        if (options_.on_open) {
            options_.on_open(*gpu);
        }
        Session session = {options_, *gpu, column.name, options_.seed + index};
        for (std::size_t row = 0; row < cases_.size(); ++row) {
            tell(column.name + " " + std::to_string(row + 1) + "/" + std::to_string(cases_.size()) +
                 ": " + cases_[row].name);
            session.run(cases_[row]);
        }
        return std::move(session.runs);
    }

    const ParityOptions& options_;
    const std::vector<CatalogEntry>& cases_;
    std::ostream& progress_;
    std::mutex progress_mutex_;
    /// Last, so that the threads end before what they use.
    std::vector<std::future<Runs>> started_;
};

Result<void> verdict(const ParityReport& report) {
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

Result<void> run_parity(const ParityOptions& options, std::ostream& report,
                        std::ostream& progress) {
    const auto cases = chosen_cases(options.only_case);
    UPSWEEP_TRY(cases);
    ParityReport results = {.seed = options.seed};
    for (const CatalogEntry& item : *cases) {
        results.case_names.push_back(item.name);
    }
    Columns columns(options, *cases, progress);
    for (const Api api : {Api::vulkan, Api::gl, Api::gles}) {
        if (options.api.value_or(api) == api) {
            columns.start(api, results.columns);
        }
    }
    results.runs = columns.finish();
    progress << (results.runs.empty() ? "" : "\n");
    (options.json ? write_json : write_table)(results, report);
    return verdict(results);
}

}  // namespace upsweep::verify
