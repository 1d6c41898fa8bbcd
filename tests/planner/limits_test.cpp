#include <algorithm>
#include <numeric>
#include <random>

#include "audit.hpp"
#include "support/results.hpp"
#include "support/scattered_views.hpp"
#include "verify/placement.hpp"

namespace upsweep::test {
namespace {

using internal::DeviceClass;

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    std::uint64_t below(std::uint64_t limit) { return engine_() % limit; }
    bool flip() { return below(2) != 0; }

    template <typename T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    /// Of any magnitude, and often next to a power of two or to `most`.
    std::uint64_t size_up_to(std::uint64_t most) {
        const std::uint64_t power = std::uint64_t{1} << below(std::bit_width(most) + 1);
        return std::min(most, one_of({power - 1, power, power + 1, power + below(power),
                                      power + below(power), most}));
    }

private:
    std::mt19937_64 engine_;
};

internal::DeviceProfile draw_profile(Dice& dice) {
    internal::DeviceProfile profile =
        large_profile(dice.flip() ? DeviceClass::nvidia
                                  : all_device_classes.at(dice.below(all_device_classes.size())));
    profile.multiprocessors = dice.one_of({0U, 1U, 20U, 132U, 1000U});
    Capabilities& limits = profile.capabilities;
    limits.name = dice.one_of({"H100", "H100", "another"});
    limits.api = dice.one_of({Api::vulkan, Api::gles});
    limits.max_invocations = dice.one_of({128U, 192U, 256U, 1024U});
    limits.max_shared_bytes = dice.one_of({16U, 32U, 48U}) << 10;
    limits.max_storage_buffers = dice.one_of({4U, 4U, 5U, 7U, 8U, 96U});
    limits.max_workgroups =
        dice.one_of({2U, 7U, 1000U, 16384U, 65535U, 65535U, 0x7FFFFFFFU, UINT32_MAX});
    limits.max_binding_bytes = dice.one_of<std::uint64_t>(
        {1 << 16, 1'000'001, 1 << 24, 1 << 27, INT32_MAX, UINT32_MAX, 1ULL << 40});
    limits.offset_alignment = dice.one_of({1U, 4U, 16U, 64U, 256U});
    limits.subgroup_size = dice.one_of({0U, 0U, 1U, 4U, 8U, 16U, 32U, 64U, 128U});
    limits.single_pass = dice.below(4) != 0;
    return profile;
}

/// Elements of any width that are sure to fit one binding, and that take few dispatches.
std::uint64_t piece_elements(const Planned& planned) {
    const bool is_one_workgroup =
        planned.device().kernels().front().parameters.pass == internal::Pass::one_workgroup &&
        takes_one_workgroup(planned.options());
    const std::uint64_t most_bytes = is_one_workgroup ? 1 << 23 : UINT32_MAX;
    return (std::min(planned.limits().max_binding_bytes, most_bytes) - 256) / 64;
}

/// Three extents in any order, of which those that are not 0 have a product of at most `most`.
void draw_shape(Dice& dice, Call& call, std::uint64_t most) {
    call.count = 1;
    for (std::uint64_t axes = 0; axes < 3; ++axes) {
        const std::uint64_t extent = dice.size_up_to(most);
        most /= std::max<std::uint64_t>(extent, 1);
        call.shape.insert(call.shape.begin() + static_cast<int>(dice.below(axes + 1)), extent);
        call.count *= extent;
    }
}

verify::ByteStrides draw_strides(Dice& dice, verify::Shape shape, verify::Storage storage) {
    std::vector<std::size_t> order(shape.size());
    std::iota(order.rbegin(), order.rend(), 0);
    std::swap(order.front(), order.at(dice.below(order.size())));
    std::vector<std::uint32_t> gaps(shape.size());
    std::ranges::generate(gaps, [&] { return storage.unit_bytes * dice.one_of({0U, 0U, 1U, 4U}); });
    return verify::nested_strides(shape, storage.bytes(), order, gaps);
}

void draw_bits(Dice& dice, Call& call, Type type) {
    const verify::Format& format = verify::format_of(type);
    if (format.number == verify::Number::unsigned_integer && dice.flip()) {
        const auto low = static_cast<std::uint32_t>(dice.below(format.bits));
        call.bits = {low, low + 1 + static_cast<std::uint32_t>(dice.below(format.bits - low))};
    }
}

/// Gives the call what its kind of operation has besides ranges.
struct DimensionDraw {
    Dice& dice;
    Call& call;
    /// The elements of a call, and of a binding.
    std::uint64_t most;
    std::uint64_t piece;

    template <typename Options>
    void view(const Options& options) const {
        const bool is_tensor = options.layout == Layout::tensor_axis;
        if (is_tensor || options.strided) {
            draw_shape(dice, call, most);
            call.axis = is_tensor ? static_cast<int>(dice.below(6)) - 3 : 0;
        }
        if (options.strided) {
            call.input_strides = draw_strides(dice, call.shape, verify::elements_of(options).input);
        }
    }

    void operator()(const ScanOptions& options) const {
        view(options);
        call.axis = options.monotone && options.layout == Layout::tensor_axis ? -1 : call.axis;
        if (options.strided) {
            call.output_strides =
                options.in_place
                    ? call.input_strides
                    : draw_strides(dice, call.shape, verify::elements_of(options).output);
        }
        call.segment_count = options.layout == Layout::segments ? dice.size_up_to(piece) : 0;
        if (options.layout == Layout::reset_list) {
            call.resets.resize(dice.size_up_to(50));
            std::ranges::generate(call.resets, [this] { return dice.size_up_to(call.count); });
            std::ranges::sort(call.resets);
        }
    }

    void operator()(const ReduceOptions& options) const {
        view(options);
        if (options.strided && options.layout == Layout::tensor_axis) {
            call.output_strides = draw_strides(dice, verify::without_axis(call.shape, call.axis),
                                               verify::elements_of(options).output);
        }
        call.segment_count = options.layout == Layout::segments ? dice.size_up_to(piece / 2) : 0;
    }

    void operator()(const CompactOptions& /*options*/) const {
        if (dice.flip()) {
            call.capacity = dice.size_up_to(call.count);
        }
    }

    void operator()(const SortOptions& options) const {
        draw_bits(dice, call, options.type);
        if (options.layout == Layout::tensor_axis) {
            draw_shape(dice, call, most);
        }
        call.segment_count = options.layout == Layout::segments ? dice.size_up_to(piece) : 0;
    }

    void operator()(const TopKOptions& options) const {
        draw_bits(dice, call, options.type);
        draw_shape(dice, call, most);
        call.k = dice.size_up_to(call.shape.back());
    }

    void operator()(const KeyRunsOptions& options) const { draw_bits(dice, call, options.type); }
    void operator()(const HistogramOptions& /*options*/) const {}
    void operator()(const DispatchSizeOptions& /*options*/) const {}
};

void draw_aliasing(Dice& dice, Call& call, bool data_in_place) {
    const auto maybe_alias = [&](const char* written, const char* read) {
        if (call.ranges.contains(written) && call.ranges.contains(read) && dice.flip()) {
            call.ranges[written] = call.ranges[read];
        }
    };
    maybe_alias("total", "initial");
    if (!call.ranges.contains("total") && call.output_strides.empty() &&
        call.range("output").size == call.range("initial").size) {
        maybe_alias("output", "initial");
    }
    maybe_alias("kept_count", "gpu_count");
    maybe_alias("run_count", "gpu_count");
    if (data_in_place) {
        maybe_alias("payload_output", "payload_input");
        maybe_alias("output", "input");
    }
}

Call draw_call(Dice& dice, const Planned& planned) {
    const std::uint64_t piece = piece_elements(planned);
    // A dispatch may take no more lines than it has workgroups.
    const bool takes_few_lines = planned.limits().max_workgroups < 1000 &&
                                 verify::layout_of(planned.options()) == Layout::tensor_axis;
    const std::uint64_t most =
        std::min({planned.max_count(), 64 * piece, takes_few_lines ? 1 << 16 : UINT64_MAX});
    Call call = {{.count = dice.size_up_to(most)}};
    std::visit(DimensionDraw{dice, call, most, piece}, planned.options());
    call = planned.with_ranges(call, dice.flip());
    for (auto& [name, range] : call.ranges) {
        const std::uint64_t unit = call.unit_bytes.at(name);
        range.offset = dice.one_of<std::uint64_t>(
            {0, 256 - unit, unit * dice.below(200), (1ULL << 33) + unit});
    }
    const auto* scan = std::get_if<ScanOptions>(&planned.options());
    draw_aliasing(
        dice, call,
        scan != nullptr ? scan->in_place : std::holds_alternative<SortOptions>(planned.options()));
    return call;
}

testing::AssertionResult is_sound_or_too_scattered(const Planned& planned, const Call& call) {
    if (may_be_too_scattered(planned.options(), call, call.ranges.contains("total")) &&
        refused(planned.record(call).status, ErrorCode::too_large, too_scattered)) {
        return testing::AssertionSuccess();
    }
    return is_sound(planned, call);
}

int failures() {
    return testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count();
}

/// Calls `visit(dice, planned)` for every row of the option table, on this many invented devices.
template <typename Visit>
void for_invented_devices(std::uint64_t devices, const Visit& visit) {
    const std::vector<AnyOptions> table = option_table();
    for (std::uint64_t seed = 0; seed < devices * table.size(); ++seed) {
        Dice dice(seed);
        internal::DeviceProfile profile = draw_profile(dice);
        const AnyOptions& options = table[seed % table.size()];
        if (const auto* histogram = std::get_if<HistogramOptions>(&options)) {
            std::uint64_t& bytes = profile.capabilities.max_binding_bytes;
            bytes = std::max(bytes, std::uint64_t{histogram->bins} * 4 + 512);
        }
        const Algorithm algorithm = dice.one_of(
            {Algorithm::automatic, Algorithm::multi_pass,
             takes_one_workgroup(options) ? Algorithm::one_workgroup : Algorithm::automatic,
             profile.capabilities.single_pass ? Algorithm::single_pass : Algorithm::automatic});
        SCOPED_TRACE(testing::Message()
                     << verify::to_string(options) << ", algorithm " << static_cast<int>(algorithm)
                     << ", " << to_string(profile));
        visit(dice, Planned(profile, with_algorithm(options, algorithm)));
        if (failures() >= 20) {
            return;
        }
    }
}

TEST(InventedLimits, NoStepExceedsALimitOrARange) {
    for_invented_devices(20, [](Dice& dice, const Planned& planned) {
        for (int i = 0; i < 10; ++i) {
            ASSERT_TRUE(is_sound_or_too_scattered(planned, draw_call(dice, planned)));
        }
    });
}

TEST(MinimumLimits, NoStepExceedsALimitOrARange) {
    Dice dice(1);
    for (const Api api : {Api::vulkan, Api::gles}) {
        for (const AnyOptions& options : option_table()) {
            SCOPED_TRACE(verify::to_string(options));
            const Planned planned(minimal_profile(api), options);
            for (int i = 0; i < 10; ++i) {
                ASSERT_TRUE(is_sound_or_too_scattered(planned, draw_call(dice, planned)));
            }
        }
    }
}

TEST(InventedLimits, ScratchNeverShrinksAsTheCountGrows) {
    for_invented_devices(10, [](Dice& dice, const Planned& planned) {
        std::vector<std::uint64_t> counts(100);
        std::ranges::generate(counts, [&] { return dice.size_up_to(planned.max_count()); });
        counts.push_back(UINT64_MAX);
        std::ranges::sort(counts);
        for (std::size_t i = 1; i < counts.size(); ++i) {
            ASSERT_LE(planned.scratch_size(counts[i - 1]), planned.scratch_size(counts[i]))
                << counts[i - 1] << " and " << counts[i];
        }
    });
}

}  // namespace
}  // namespace upsweep::test
