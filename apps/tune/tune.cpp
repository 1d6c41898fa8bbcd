#include "tune.hpp"

#include <fmt/format.h>

#include <bit>
#include <numeric>
#include <ostream>

#include "bench/harness.hpp"
#include "search.hpp"
#include "upsweep/internal/errors.hpp"
#include "verify/names.hpp"

namespace upsweep::tune {
namespace {

constexpr std::uint64_t smallest_size = 1 << 10;

/// Times rows on one device, and remembers what the report says of them.
class Tuner {
public:
    Tuner(standalone::Gpu& gpu, bench::Harness harness, const Options& options, std::ostream& log,
          Clock::time_point started)
        : gpu_(gpu),
          profile_(internal::Access::backend(gpu.device()).profile()),
          harness_(std::move(harness)),
          log_(log),
          started_(started),
          budget_(options.seconds),
          todays_(tuning_for(profile_)),
          row_(options.from_unknown ? internal::portable_tuning() : todays_) {
        const Capabilities& limits = profile_.capabilities;
        const std::uint64_t usual = bench::is_cpu_driver(gpu.device()) ? 1 << 16 : 1 << 26;
        // A sort's keys and payload may have to share a binding.
        words_ = std::bit_floor(std::min({options.max_size.value_or(usual),
                                          limits.max_binding_bytes / 9, std::uint64_t{1} << 28}));
        row_.for_invocations = std::max(row_.for_invocations, limits.max_invocations);
        row_.for_shared_bytes = std::max(row_.for_shared_bytes, limits.max_shared_bytes);
    }

    /// Says whether the u32 scan could be timed, without which there is no row.
    bool tune(Algorithm only) {
        std::vector<Subject> paths;
        for (const Algorithm path : {Algorithm::multi_pass, Algorithm::single_pass}) {
            const bool allowed = path == Algorithm::multi_pass || profile_.capabilities.single_pass;
            if (allowed && (only == Algorithm::automatic || only == path)) {
                paths.push_back(deciding_subject(path));
            }
        }
        weight_left_ = weight_of(paths) + weight_of(further_subjects(row_));
        std::optional<double> fastest;
        int paths_timed = 0;
        const internal::SinglePassUse use_if_faster =
            row_.single_pass_use == internal::SinglePassUse::never ? internal::SinglePassUse::always
                                                                   : row_.single_pass_use;
        for (const Subject& path : paths) {
            const std::optional<double> microseconds = improve(path);
            paths_timed += microseconds ? 1 : 0;
            if (microseconds && (!fastest || *microseconds < *fastest)) {
                fastest = microseconds;
                row_.single_pass_use = path.algorithm == Algorithm::single_pass
                                           ? use_if_faster
                                           : internal::SinglePassUse::never;
            }
        }
        if (!fastest) {
            return false;
        }
        row_.reason = paths_timed > 1 ? "it was the faster path on this device"
                                      : "it is the only path that was timed";
        compare(deciding_subject(Algorithm::automatic), fastest);
        for (const Subject& subject : further_subjects(row_)) {
            compare(subject, improve(subject));
        }
        return true;
    }

    void write_row(std::ostream& report) const {
        const standalone::DeviceInfo& info = gpu_.info();
        report << fmt::format("/// Timed on {}, {}, with {}.\n", info.name, info.driver,
                              verify::name_of(profile_.capabilities.api));
        for (const std::string& gain : gains_) {
            report << "/// " << gain << '\n';
        }
        report << "constexpr Tuning tuned_row() {\n    Tuning row = unknown_row();\n"
               << fmt::format("    row.family = \"{}\";\n", info.name)
               << "    row.evidence = Evidence::timed;\n"
               << fmt::format("    row.reason = \"{}\";\n", row_.reason);
        for (const std::string& statement : changes(internal::portable_tuning(), row_)) {
            report << "    " << statement << '\n';
        }
        report << "    return row;\n}\n";
    }

    [[nodiscard]] const Result<void>& status() const { return status_; }

private:
    static unsigned weight_of(const std::vector<Subject>& subjects) {
        return std::transform_reduce(subjects.begin(), subjects.end(), 0U, std::plus(),
                                     [](const Subject& subject) { return subject.weight; });
    }

    [[nodiscard]] std::string name_of(const Subject& subject) const {
        return fmt::format("{}/2^{}", subject.family, std::countr_zero(words_));
    }

    Result<double> measure(const Subject& subject, const Tuning& row) {
        auto workload = bench::find_row(name_of(subject));
        UPSWEEP_TRY(workload);
        bench::default_algorithm(workload->options, subject.algorithm);
        profile_.tuning = &row;
        const auto operation = verify::create_operation(gpu_.device(), workload->options);
        profile_.tuning = nullptr;
        UPSWEEP_TRY(operation);
        const auto measurement = harness_.measure(*workload, *operation);
        UPSWEEP_TRY(measurement);
        if (checked_family_ != subject.family) {
            checked_family_ = subject.family;
            expected_ = bench::expected_digest(*workload);
        }
        if (measurement->digest != expected_) {
            status_ = internal::make_error(ErrorCode::failed, name_of(subject),
                                           "a trial gave a wrong result; please report its line");
            return internal::make_error(ErrorCode::failed, "result", "wrong");
        }
        return measurement->microseconds;
    }

    /// `label` says how the row differs from others of the subject.
    std::optional<double> trial(const Subject& subject, const Tuning& row, std::string_view label) {
        const Clock::time_point begun = Clock::now();
        const Result<double> microseconds = measure(subject, row);
        longest_trial_ = std::max(longest_trial_, Clock::now() - begun);
        const std::chrono::duration<double> elapsed = Clock::now() - started_;
        log_ << fmt::format("{:3.0f}/{} s  {}  {}  {}\n", elapsed.count(), budget_.count(),
                            name_of(subject),
                            microseconds ? fmt::format("{:.1f} us", *microseconds)
                                         : microseconds.error().message,
                            label)
             << std::flush;
        return microseconds ? std::optional(*microseconds) : std::nullopt;
    }

    /// Gives the subject's time with the best row that it found, unless there was no time for it.
    std::optional<double> improve(const Subject& subject) {
        // Each subject needs a trial of its first row, and one of today's.
        const Clock::duration left = started_ + budget_ - Clock::now() - 2 * longest_trial_;
        const Clock::time_point deadline = Clock::now() + left * subject.weight / weight_left_;
        weight_left_ -= subject.weight;
        const bool has_time = left > Clock::duration() || longest_trial_ == Clock::duration();
        const std::optional<double> first =
            has_time ? trial(subject, row_, "to start from " + subject.tile) : std::nullopt;
        if (!first) {
            return std::nullopt;
        }
        const auto try_row = [&](const Tuning& row) {
            return trial(subject, row, fmt::format("{}", fmt::join(changes(row_, row), " ")));
        };
        const Timed best = search({row_, *first}, subject, profile_.capabilities.subgroup_size != 0,
                                  try_row, deadline);
        row_ = best.row;
        return best.microseconds;
    }

    void compare(const Subject& subject, std::optional<double> tuned) {
        const std::optional<double> today =
            tuned ? trial(subject, todays_, "today's row") : std::nullopt;
        gains_.push_back(tuned && today
                             ? fmt::format("{}: {:.1f} us, and {:.1f} us with the row for {}: "
                                           "{:.2f} times as fast",
                                           name_of(subject), *tuned, *today, todays_.family,
                                           *today / *tuned)
                             : name_of(subject) + ": not timed");
    }

    standalone::Gpu& gpu_;
    internal::DeviceProfile& profile_;
    bench::Harness harness_;
    std::ostream& log_;
    Clock::time_point started_;
    std::chrono::seconds budget_;
    Tuning todays_;
    Tuning row_;
    std::uint64_t words_ = 0;
    unsigned weight_left_ = 0;
    Clock::duration longest_trial_ = {};
    std::string checked_family_;
    std::uint32_t expected_ = 0;
    std::vector<std::string> gains_;
    Result<void> status_;
};

Result<standalone::Gpu> open_device(const Options& options) {
    auto gpu = standalone::open(options.api.value_or(Api::vulkan), options.device);
    for (const Api api : {Api::gl, Api::gles}) {
        if (!gpu && !options.api && gpu.error().code == ErrorCode::unavailable) {
            gpu = standalone::open(api, options.device);
        }
    }
    return gpu;
}

}  // namespace

Result<void> run(const Options& options, std::ostream& report, std::ostream& log) {
    const Clock::time_point started = Clock::now();
    if (options.seconds == 0) {
        return internal::invalid("--seconds", "is at least 1");
    }
    if (options.max_size.value_or(smallest_size) < smallest_size) {
        return internal::invalid("--max-size", "is at least ", smallest_size);
    }
    if (options.algorithm == Algorithm::one_workgroup) {
        return internal::invalid("--algorithm",
                                 "one-workgroup is not for the sizes that are tuned");
    }
    auto gpu = open_device(options);
    UPSWEEP_TRY(gpu);
    if (options.algorithm == Algorithm::single_pass && !gpu->device().capabilities().single_pass) {
        return internal::unsupported("--algorithm", "this device has no single pass");
    }
    bench::Method method = bench::method_for(gpu->device());
    method.repeats = 7;
    method.attempts = 1;
    auto harness = bench::Harness::create(*gpu, method);
    UPSWEEP_TRY(harness);
    Tuner tuner(*gpu, *std::move(harness), options, log, started);
    if (!tuner.tune(options.algorithm)) {
        UPSWEEP_TRY(tuner.status());
        return internal::make_error(ErrorCode::failed, "scan-u32",
                                    "no trial succeeded; the lines above say why");
    }
    tuner.write_row(report);
    return tuner.status();
}

}  // namespace upsweep::tune
