#include "upsweep/histogram.hpp"

#include <optional>

#include "ops/custom_checks.hpp"
#include "ops/histogram/counting.hpp"
#include "ops/operation.hpp"
#include "ops/scan/contiguous.hpp"

namespace upsweep {
namespace internal {
namespace {

/// Up to this many bins, the scan's one small kernel needs one dispatch and no scratch.
constexpr std::uint32_t few_bins = 65536;

ContiguousScan scan_of_counts(KernelFactory& factory, std::uint32_t bins) {
    ScanOptions options;
    options.kind = Kind::exclusive;
    return {factory, *describe_element(factory.profile(), Type::u32, Op::add), options,
            choose_path(factory.profile(),
                        bins <= few_bins ? Algorithm::one_workgroup : Algorithm::multi_pass)};
}

Result<Element> with_custom_key(const Element& plain, const HistogramOptions& options) {
    Result<Element> key = with_custom_functions(plain, *options.custom, options.custom->key, {});
    UPSWEEP_TRY(key);
    if (!options.custom->key.is_defined) {
        return invalid("custom", "defines no `uint key(uint index)`");
    }
    if (options.type != Type::u32) {
        return invalid("type", "must keep its default, since the custom `key` gives a uint");
    }
    return key;
}

}  // namespace

class HistogramPlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile, const HistogramOptions& options) {
        // There is one more offset than bins.
        const std::uint32_t max_bins = binding_capacity(profile.capabilities, 1) - 1;
        if (options.bins == 0) {
            return invalid("bins", "is 0; set it to one more than the greatest key that counts");
        }
        if (options.bins > max_bins) {
            return too_large("bins", options.bins, " are more than fit a binding, ", max_bins);
        }
        // f64 would be refused for the device's sake.
        Result<Element> key =
            describe_element(profile, options.type == Type::f64 ? Type::f32 : options.type);
        if (key && (key->scalar == Scalar::floating || key->words > 2)) {
            return unsupported("type", "a histogram's keys are integers; a custom `key` can make ",
                               "them of anything");
        }
        return key && options.custom != nullptr ? with_custom_key(*key, options) : key;
    }

    HistogramPlanner(KernelFactory& factory, const Element& key, const HistogramOptions& options)
        : device(&factory.device()),
          options_(options),
          key_(key),
          counting_(factory, key, options) {
        if (options.offsets) {
            scan_.emplace(scan_of_counts(factory, options.bins));
        }
    }

    /// No bin's count then wraps.
    [[nodiscard]] std::uint64_t max_count() const {
        return options_.gpu_count ? counting_.capacity() : UINT32_MAX;
    }

    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t /*count*/) const {
        return scan_ ? scan_->scratch_size(options_.bins) : 0;
    }

    Result<void> check(const HistogramArguments& arguments) const {
        const std::uint64_t count = arguments.count;
        const bool has_input = !key_.custom.loads;
        UPSWEEP_TRY(check_count(count, max_count()));
        UPSWEEP_TRY(check_declared("gpu_count", is_given(arguments.gpu_count), options_.gpu_count,
                                   "gpu_count"));
        UPSWEEP_TRY(
            check_declared("offsets", is_given(arguments.offsets), options_.offsets, "offsets"));
        UPSWEEP_TRY(check_replaced("input", arguments.input, !has_input, "key"));
        return check_ranges(
            {
                reads("input", arguments.input, has_input ? count * key_.input.bytes : 0)
                    .in_units_of(key_.input.unit_bytes()),
                writes("output", arguments.output, count_bytes()),
                writes("scratch", arguments.scratch, scratch_size(count)),
                writes("offsets", arguments.offsets, scan_ ? count_bytes() + word_bytes : 0),
                reads("gpu_count", arguments.gpu_count, options_.gpu_count ? word_bytes : 0),
            },
            key_.custom, arguments.custom, *device, count);
    }

    void plan(CommandSink& sink, const HistogramArguments& arguments) const {
        counting_.plan(sink, arguments);
        if (scan_) {
            ScanArguments counts = {arguments.output, arguments.offsets, options_.bins,
                                    arguments.scratch};
            counts.total = part_of(arguments.offsets, count_bytes(), word_bytes);
            scan_->plan(sink, counts, options_.bins);
        }
    }

    const DeviceBackend* device;

private:
    [[nodiscard]] std::uint64_t count_bytes() const { return bytes_of_words(options_.bins); }

    HistogramOptions options_;
    Element key_;
    KeyCounting counting_;
    std::optional<ContiguousScan> scan_;
};

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(Histogram, "upsweep histogram")

}  // namespace upsweep
