#include <algorithm>
#include <random>

#include "audit.hpp"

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
    const bool is_serial =
        planned.device().kernels().front().parameters.pass == internal::Pass::serial &&
        takes_one_workgroup(planned.options());
    const std::uint64_t most_bytes = is_serial ? 1 << 23 : UINT32_MAX;
    return (std::min(planned.limits().max_binding_bytes, most_bytes) - 256) / 64;
}

std::vector<std::uint64_t> draw_shape(Dice& dice, const Planned& planned) {
    const std::uint64_t slab = piece_elements(planned);
    const std::uint64_t inner = std::max<std::uint64_t>(dice.size_up_to(slab / 2), 1);
    const std::uint64_t length = dice.size_up_to(inner == 1 ? 64 * slab : slab / inner);
    return {dice.size_up_to(64 * slab / std::max<std::uint64_t>(length * inner, 1)), length, inner};
}

void draw_aliasing(Dice& dice, Call& call, bool data_in_place) {
    const auto maybe_alias = [&](const char* written, const char* read) {
        if (call.ranges.contains(written) && call.ranges.contains(read) && dice.flip()) {
            call.ranges[written] = call.ranges[read];
        }
    };
    maybe_alias("total", "initial");
    maybe_alias("kept_count", "gpu_count");
    maybe_alias("payload_output", "payload_input");
    if (data_in_place) {
        maybe_alias("output", "input");
    }
}

Call draw_call(Dice& dice, const Planned& planned) {
    const auto* scan = std::get_if<ScanOptions>(&planned.options());
    const auto* sort = std::get_if<SortOptions>(&planned.options());
    std::uint64_t count =
        dice.size_up_to(std::min(planned.max_count(), 64 * piece_elements(planned)));
    std::vector<std::uint64_t> shape;
    if (scan != nullptr && scan->layout == Layout::tensor_axis) {
        shape = draw_shape(dice, planned);
        count = shape[0] * shape[1] * shape[2];
    }
    Call call = dice.flip() ? planned.full_call(count) : planned.call(count);
    call.shape = shape;
    call.axis = shape.empty() ? 0 : dice.one_of({1, -2});
    if (scan != nullptr && scan->layout == Layout::reset_list) {
        call.resets.resize(dice.size_up_to(50));
        std::ranges::generate(call.resets, [&] { return dice.size_up_to(count); });
        std::ranges::sort(call.resets);
    }
    if (sort != nullptr && sort->type != Type::f32 && dice.flip()) {
        const auto low = static_cast<std::uint32_t>(dice.below(32));
        call.bits = {low, low + 1 + static_cast<std::uint32_t>(dice.below(32 - low))};
    }
    for (auto& [name, range] : call.ranges) {
        range.offset = dice.one_of<std::uint64_t>({0, 252, 4 * dice.below(200), (1ULL << 33) + 4});
    }
    draw_aliasing(dice, call, sort != nullptr || (scan != nullptr && scan->in_place));
    return call;
}

/// Calls `visit(dice, planned)` for every row of the option table, on this many invented devices.
template <typename Visit>
void for_invented_devices(std::uint64_t devices, const Visit& visit) {
    const std::vector<AnyOptions> table = option_table();
    for (std::uint64_t seed = 0; seed < devices * table.size(); ++seed) {
        Dice dice(seed);
        const internal::DeviceProfile profile = draw_profile(dice);
        const AnyOptions& options = table[seed % table.size()];
        const Algorithm algorithm = dice.one_of(
            {Algorithm::automatic, Algorithm::multi_pass,
             takes_one_workgroup(options) ? Algorithm::one_workgroup : Algorithm::automatic,
             profile.capabilities.single_pass ? Algorithm::single_pass : Algorithm::automatic});
        SCOPED_TRACE(testing::Message()
                     << "options " << seed % table.size() << ", algorithm "
                     << static_cast<int>(algorithm) << ", " << to_string(profile));
        visit(dice, Planned(profile, with_algorithm(options, algorithm)));
        if (testing::Test::HasFailure()) {
            return;
        }
    }
}

TEST(InventedLimits, NoStepExceedsALimitOrARange) {
    for_invented_devices(40, [](Dice& dice, const Planned& planned) {
        for (int i = 0; i < 10; ++i) {
            ASSERT_TRUE(is_sound(planned, draw_call(dice, planned)));
        }
    });
}

TEST(InventedLimits, ScratchNeverShrinksAsTheCountGrows) {
    for_invented_devices(20, [](Dice& dice, const Planned& planned) {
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
