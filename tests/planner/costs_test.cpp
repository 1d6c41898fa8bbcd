#include <set>

#include "audit.hpp"
#include "kernel_interface.hpp"

namespace upsweep::test {
namespace {

using internal::DeviceClass;
using internal::DeviceProfile;
using internal::TileConstants;
namespace flag = internal::flag;

std::vector<DeviceProfile> usual_profiles() {
    return {large_profile(DeviceClass::nvidia), large_profile(DeviceClass::unknown),
            large_profile(DeviceClass::software), minimal_profile()};
}

std::size_t dispatches(const Planned& planned, const Call& call) {
    EXPECT_TRUE(is_sound(planned, call));
    return planned.record(call).notes.steps.size();
}

TEST(Dispatches, OneForOneTile) {
    for (const DeviceProfile& profile : usual_profiles()) {
        for (const AnyOptions& options : std::initializer_list<AnyOptions>{
                 ScanOptions{}, ScanOptions{.type = Type::vec4, .in_place = true}, ReduceOptions{},
                 CompactOptions{.keep = Keep::less}}) {
            const Planned planned(profile, options);
            EXPECT_EQ(planned.scratch_size(2048), 0) << to_string(profile);
            EXPECT_EQ(dispatches(planned, planned.full_call(2048)), 1) << to_string(profile);
        }
    }
}

TEST(Dispatches, OneForAUsualBatchOfCounters) {
    for (const DeviceProfile& profile : usual_profiles()) {
        const Planned scan(profile, ScanOptions{.type = Type::u64, .layout = Layout::reset_list});
        Call call = scan.full_call(2048);
        call.ranges["total"] = call.ranges["initial"];
        call.resets = {0, 17, 17, 1025, 2000, 2048};
        EXPECT_EQ(dispatches(scan, call), 1) << to_string(profile);
    }
}

TEST(Dispatches, NotOneForEachRowOfATensor) {
    for (const DeviceProfile& profile : usual_profiles()) {
        const Planned scan(profile, ScanOptions{.layout = Layout::tensor_axis});
        Call call = scan.call(1 << 20);
        call.shape = {64, 4, 1024, 4};
        for (call.axis = 0; call.axis < 4; ++call.axis) {
            EXPECT_LE(dispatches(scan, call), 2)
                << "axis " << call.axis << ", " << to_string(profile);
        }
    }
}

TEST(Scratch, IsUnderAHundredthOfAScanAndLittleMoreThanACopyForASort) {
    for (const DeviceProfile& profile : usual_profiles()) {
        const Planned scan(profile, ScanOptions{});
        const Planned sort(profile, SortOptions{});
        for (const std::uint64_t count : {1'000'000, 4'000'000, 1 << 28}) {
            EXPECT_LT(scan.scratch_size(count), count * 4 / 100) << to_string(profile);
            EXPECT_LE(sort.scratch_size(count), count * 4 * 115 / 100) << to_string(profile);
        }
    }
}

/// The bytes of a buffer that a binding holds behind its lead.
Range past_lead(const Range& binding, std::uint64_t words) {
    return {binding.buffer, binding.offset + 4 * words, binding.size - 4 * words};
}

void expect_exact_pieces(const Planned& scan, const Call& call, bool reverse) {
    std::uint64_t done = 0;
    std::optional<std::uint64_t> carry_place;
    for (const Step& step : scan.record(call).notes.steps) {
        if (!scan.device().kernels().at(step.kernel).is("scan")) {
            continue;
        }
        const auto constants = step.constants<TileConstants>();
        const auto& bound = step.dispatch.buffers;
        const std::uint64_t first = reverse ? call.count - done - constants.count : done;
        for (const auto& [name, range] :
             {std::pair{"input", past_lead(bound[0], constants.input_offset)},
              std::pair{"output", past_lead(bound[1], constants.output_offset)}}) {
            ASSERT_EQ(range.offset, call.range(name).offset + 4 * first) << name;
            ASSERT_EQ(range.size, 4ULL * constants.count) << name;
        }
        ASSERT_NE(constants.flags & flag::carry_in_state, 0);
        const std::uint64_t carry = past_lead(bound[2], constants.carry_offset).offset;
        ASSERT_EQ(carry, carry_place.value_or(carry))
            << "a piece reads the total of the one before";
        done += constants.count;
        ASSERT_EQ(constants.flags & (flag::total_to_state | flag::total_to_extra),
                  done == call.count ? flag::total_to_extra : flag::total_to_state);
        carry_place = past_lead(bound[2], constants.total_offset).offset;
        ASSERT_TRUE(done == call.count || carry_place != carry);
    }
    EXPECT_EQ(done, call.count);
}

TEST(Splitting, MoreThan2To32ElementsFallIntoPiecesThatMeetAndPassTheCarry) {
    for (const DeviceProfile& profile : usual_profiles()) {
        for (const bool reverse : {false, true}) {
            SCOPED_TRACE(to_string(profile));
            const Planned scan(profile, ScanOptions{.reverse = reverse});
            Call call = scan.full_call((1ULL << 32) + (1 << 20) + 3);
            call.ranges["input"].offset = 252;
            call.ranges["output"].offset = (1ULL << 35) + 8;
            ASSERT_TRUE(is_sound(scan, call));
            expect_exact_pieces(scan, call, reverse);
        }
    }
}

/// Calls of every size, and of every form that picks a kernel.
std::vector<Call> varied_calls(const Planned& planned) {
    const auto* sort = std::get_if<SortOptions>(&planned.options());
    std::vector<Call> calls;
    for (std::uint64_t count = 64; count <= std::min<std::uint64_t>(planned.max_count(), 1 << 26);
         count *= 2) {
        for (const std::uint64_t size : {count / 4 * 3, count}) {
            Call call = planned.full_call(size);
            calls.push_back(call);
            if (!call.shape.empty()) {
                for (const std::uint64_t inner : {std::uint64_t{2}, size / 2}) {
                    call.shape = {size / inner, inner};
                    calls.push_back(call);
                }
            } else if (sort != nullptr && sort->type != Type::f32) {
                call.bits = {0, 8};
                calls.push_back(call);
            }
        }
    }
    return calls;
}

std::vector<std::string> unused_kernels(const Planned& planned) {
    std::set<std::size_t> used;
    for (const Call& call : varied_calls(planned)) {
        for (const Step& step : planned.record(call).notes.steps) {
            used.insert(step.kernel);
        }
    }
    std::vector<std::string> unused;
    const std::vector<KernelNote>& kernels = planned.device().kernels();
    for (std::size_t index = 0; index < kernels.size(); ++index) {
        if (!used.contains(index)) {
            unused.push_back(kernels[index].name);
        }
    }
    return unused;
}

TEST(Creating, CompilesOnlyKernelsThatSomeCallUses) {
    const std::vector<AnyOptions> table = option_table();
    for (const DeviceClass device_class : {DeviceClass::nvidia, DeviceClass::unknown}) {
        for (const Algorithm algorithm :
             {Algorithm::automatic, Algorithm::single_pass, Algorithm::multi_pass}) {
            for (std::size_t row = 0; row < table.size(); ++row) {
                const Planned planned(large_profile(device_class),
                                      with_algorithm(table[row], algorithm));
                EXPECT_EQ(unused_kernels(planned), std::vector<std::string>{})
                    << "options " << row << ", algorithm " << static_cast<int>(algorithm)
                    << ", class " << static_cast<int>(device_class);
            }
        }
    }
}

TEST(Creating, CompilesNoLookBackWhereTheHostForbadeIt) {
    DeviceProfile profile = large_profile(DeviceClass::nvidia);
    profile.capabilities.single_pass = false;
    for (const AnyOptions& options : option_table()) {
        const Planned planned(profile, options);
        for (const KernelNote& kernel : planned.device().kernels()) {
            EXPECT_FALSE(kernel.has(internal::feature::look_back)) << kernel.name;
        }
        for (const Step& step : planned.record(planned.call(1 << 16)).notes.steps) {
            if (planned.device().kernels().at(step.kernel).is("scan")) {
                EXPECT_EQ(step.constants<TileConstants>().flags & flag::stateless, 0);
            }
        }
    }
}

}  // namespace
}  // namespace upsweep::test
