#include "creation_cost.hpp"

#include <chrono>
#include <random>

#include "salt.hpp"
#include "stopwatch.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::bench {
namespace {

Result<double> time_once(const Device& device, const verify::AnyOptions& options) {
    using Clock = std::chrono::steady_clock;
    const SaltedShaders salted(device, std::random_device()());
    const auto start = Clock::now();
    const auto operation = verify::create_operation(device, options);
    const std::chrono::duration<double, std::milli> time = Clock::now() - start;
    UPSWEEP_TRY(operation);
    return time.count();
}

}  // namespace

bool Creation::suits(const Capabilities& capabilities) const {
    return capabilities.f64 || !verify::needs_f64(options);
}

std::vector<Creation> all_creations() {
    const ScanOptions counters = {
        .type = Type::u64, .layout = Layout::reset_list, .in_place = true};
    ScanOptions small_counters = counters;
    small_counters.algorithm = Algorithm::one_workgroup;
    constexpr Layout tensor = Layout::tensor_axis;
    return {
        {"scan-u32", ScanOptions{}},
        {"counters", counters},
        {"counters-one-workgroup", small_counters},
        {"scan-uvec4", ScanOptions{.type = Type::uvec4}},
        {"scan-affine2d", ScanOptions{.type = Type::f32, .op = Op::affine2d}},
        {"scan-reproducible", ScanOptions{.type = Type::f32, .reproducible = true}},
        {"tensor-f32", ScanOptions{.type = Type::f32, .layout = tensor}},
        {"tensor-f64", ScanOptions{.type = Type::f64, .layout = tensor}},
        {"tensor-affine2d", ScanOptions{.type = Type::f32, .op = Op::affine2d, .layout = tensor}},
        {"scan-u8", ScanOptions{.type = Type::u8, .output_type = Type::u8}},
        {"tensor-f16-strided",
         ScanOptions{.type = Type::f16, .layout = tensor, .strided = true, .line_carries = true}},
        {"tensor-monotone", ScanOptions{.type = Type::f32, .layout = tensor, .monotone = true}},
        {"reduce", ReduceOptions{}},
        {"reduce-tensor", ReduceOptions{.type = Type::f32, .layout = tensor}},
        {"reduce-segments",
         ReduceOptions{.type = Type::f32, .op = Op::affine2d, .layout = Layout::segments}},
        {"argmax-tensor", ReduceOptions{.type = Type::f32, .op = Op::argmax, .layout = tensor}},
        {"compact", CompactOptions{}},
        {"sort-pairs", SortOptions{.payload_words = 1}},
        {"argsort-tensor", SortOptions{.type = Type::f32, .layout = tensor, .indices = true}},
        {"sort-segments",
         SortOptions{
             .type = Type::u64, .payload_words = 4, .layout = Layout::segments, .indices = true}},
        {"top-k", TopKOptions{.type = Type::f32, .descending = true, .indices = true}},
        {"runs", KeyRunsOptions{}},
    };
}

Result<double> cold_milliseconds(const Device& device, const Creation& creation,
                                 std::uint32_t repeats) {
    // A driver may load its compiler only at the first shader that it has not cached.
    UPSWEEP_TRY(time_once(device, ReduceOptions{}));
    std::vector<double> times;
    while (times.size() < repeats) {
        const Result<double> time = time_once(device, creation.options);
        UPSWEEP_TRY(time);
        times.push_back(*time);
    }
    return median(times);
}

}  // namespace upsweep::bench
