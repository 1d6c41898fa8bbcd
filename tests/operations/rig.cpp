#include "rig.hpp"

#include "support/results.hpp"
#include "support/scattered_views.hpp"
#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/tuning.hpp"

namespace upsweep::test {
namespace {

using internal::DeviceClass;
using internal::Path;
using internal::Tuning;

/// Counts up to this take one workgroup, however short its tiles are.
constexpr std::uint64_t one_tile_count = 2048;

bool may_be_wide(const ScanOptions& scan) {
    return (scan.custom != nullptr && scan.custom->has_operator) || scan.op == Op::affine2d ||
           verify::elements_of(scan).accumulator.words > 1;
}

/// Such a scan may take the kernels for lines, which choose by more than the count.
bool has_paths_of_lines(const AnyOptions& options) {
    const auto* scan = std::get_if<ScanOptions>(&options);
    return scan != nullptr && (scan->strided || scan->line_carries ||
                               (scan->layout == Layout::tensor_axis && may_be_wide(*scan)));
}

bool can_be_stateless(const AnyOptions& options) {
    const auto* scan = std::get_if<ScanOptions>(&options);
    return scan != nullptr ? !scan->in_place : verify::takes_one_workgroup(options);
}

/// Sums that keep an order never use them, compactions not for narrow elements, and sorts only if
/// they are wide. Beside a single pass, one tile of wide elements may take the kernel for one
/// workgroup, which has none.
bool always_uses_subgroups(const AnyOptions& options, Path wanted, Path taken) {
    if (const auto* compact = std::get_if<CompactOptions>(&options)) {
        return !verify::format_of(compact->type).is_narrow();
    }
    const auto* scan = std::get_if<ScanOptions>(&options);
    if (scan == nullptr || scan->reproducible || scan->monotone) {
        return false;
    }
    return wanted == Path::multi_pass || taken != Path::one_tile || !may_be_wide(*scan);
}

internal::DeviceProfile profile_for(const Configuration& configuration) {
    internal::DeviceProfile profile =
        internal::Access::backend(gpu(configuration.target).device()).profile();
    impersonate(profile, configuration.family);
    // Enough that the same counts serve the stateless path and the others.
    profile.multiprocessors = 64;
    if (configuration.max_binding_bytes != 0) {
        profile.capabilities.max_binding_bytes = configuration.max_binding_bytes;
    }
    if (configuration.max_workgroups != 0) {
        profile.capabilities.max_workgroups = configuration.max_workgroups;
    }
    return profile;
}

Configuration settled(Configuration configuration, const AnyOptions& options) {
    // It needs a workgroup for each tile, and gives way to the single pass by design.
    if (configuration.path == Path::stateless &&
        (!can_be_stateless(options) || configuration.max_workgroups != 0)) {
        configuration.path = Path::single_pass;
    }
    const auto* scan = std::get_if<ScanOptions>(&options);
    const bool lacks_fence =
        scan != nullptr && scan->in_place &&
        has_fault(profile_for(configuration), internal::DriverFault::no_device_fence);
    if (configuration.path == Path::single_pass &&
        (lacks_fence || !verify::offers(options, Algorithm::single_pass))) {
        configuration.path = Path::multi_pass;
    }
    return configuration;
}

verify::Subject create(const Configuration& configuration, const AnyOptions& options,
                       const verify::Operator* custom) {
    standalone::Gpu& device = gpu(configuration.target);
    ScopedProfile profile(device);
    *profile = profile_for(configuration);
    Tuning tuning = internal::tuning_for(*profile);
    if (configuration.path == Path::stateless) {
        tuning.single_pass_use = internal::SinglePassUse::always;
    }
    profile->tuning = &tuning;
    return must(verify::Subject::create(
        device, verify::with_algorithm(options, algorithm_for(configuration.path)), custom));
}

/// Other families' rows leave subgroups unused in some kernels.
bool has_subgroups_throughout(DeviceClass family) {
    return family == DeviceClass::nvidia || family == DeviceClass::amd ||
           family == DeviceClass::software;
}

}  // namespace

Rig::Rig(const Configuration& configuration, const AnyOptions& options,
         const verify::Operator* custom)
    : configuration_(settled(configuration, options)),
      subject_(create(configuration_, options, custom)) {}

Case Rig::draw_case(std::uint64_t count, const Draw& draw) const {
    Case drawn = test::draw_case(subject_.options(), std::min(count, subject_.max_count()), draw);
    // Under low limits, such a view is rightly refused.
    while (may_be_too_scattered(subject_.options(), drawn,
                                drawn.total || drawn.initial != Start::identity) &&
           subject_.run(drawn).failure.find(too_scattered) != std::string::npos) {
        drawn = test::draw_case(subject_.options(), drawn.count / 2, draw);
    }
    std::visit(
        [&segments = drawn.segments](const auto& operation) {
            if constexpr (requires { operation.max_segments(); }) {
                segments.resize(
                    std::min<std::uint64_t>(segments.size(), operation.max_segments() + 1));
            }
        },
        subject_.operation());
    return drawn;
}

std::uint64_t Rig::tile() const {
    const auto explanation = subject_.explain(configuration_.path == Path::stateless ? 1 : 1 << 15);
    // A reduction does not tell. Its tiles are powers of two, or small multiples of them.
    const std::uint64_t elements = explanation ? explanation->tile_elements : 4096;
    return (one_tile_count + elements - 1) / elements * elements;
}

testing::AssertionResult Rig::judge(const Case& description, const verify::Outcome& outcome) const {
    std::string failure = outcome.failure;
    if (const auto taken = subject_.explain(description.count);
        taken && !has_paths_of_lines(subject_.options())) {
        const bool one_tile =
            taken->path == Path::one_tile &&
            description.count <= std::max<std::uint64_t>(tile(), taken->tile_elements);
        // Only so many tiles can do without state, and half as many with the host's functions.
        const std::uint64_t tiles =
            verify::custom_of(subject_.options()).resources.bindings != 0 ? 32 : 64;
        const bool outgrown = configuration_.path == Path::stateless &&
                              description.count > tiles * subject_.explain(1)->tile_elements;
        if (taken->path != configuration_.path && !one_tile && !outgrown) {
            failure += std::string(" It took the path '") + name_of(taken->path) + "'.";
        }
        const internal::DeviceProfile profile = profile_for(configuration_);
        const bool offered = profile.capabilities.subgroup_size != 0;
        if (taken->subgroups
                ? !offered
                : offered && has_subgroups_throughout(profile.device_class) &&
                      configuration_.path != Path::one_workgroup &&
                      always_uses_subgroups(subject_.options(), configuration_.path, taken->path)) {
            failure += " Its use of subgroups is not what the device allows.";
        }
    }
    return testing::AssertionResult(failure.empty())
           << failure << "\n  " << verify::to_string(subject_.options()) << " on "
           << to_string(configuration_) << "\n  " << to_string(description);
}

testing::AssertionResult Rig::passes(const Case& description) const {
    return judge(description, subject_.run(description));
}

testing::AssertionResult Rig::gives(const Case& description, const Words& output,
                                    const Words& total) const {
    verify::Outcome outcome = subject_.run(description);
    // Past a compaction's kept elements lies garbage.
    outcome.output.resize(output.size());
    if (outcome.failure.empty() && (outcome.output != output || outcome.total != total)) {
        outcome.failure = "The GPU and the reference agree on " +
                          testing::PrintToString(outcome.output) + " and the total " +
                          testing::PrintToString(outcome.total);
    }
    return judge(description, outcome);
}

bool can_run(const Configuration& configuration, const AnyOptions& options) {
    return !verify::needs_f64(options) || gpu(configuration.target).device().capabilities().f64;
}

void expect_refused_for_f64(const Configuration& configuration, const AnyOptions& options) {
    EXPECT_TRUE(refused(verify::Subject::create(gpu(configuration.target), options),
                        ErrorCode::unsupported, "f64"));
}

void expect_right_at_all_sizes(const Rig& rig) {
    verify::Random random(rig.tile());
    const Draw draw = [&random](std::uint64_t limit) { return random.below(limit); };
    const std::uint64_t tile = rig.tile();
    for (const std::uint64_t count : std::initializer_list<std::uint64_t>{
             0, 0, 1, 2, 200, tile - 1, tile, tile + 1, 2 * tile, 3 * tile + 1, 8 * tile + 1}) {
        for (int variation = 0; variation < 2; ++variation) {
            ASSERT_TRUE(rig.passes(rig.draw_case(count, draw)));
        }
    }
}

}  // namespace upsweep::test
