#include "audit.hpp"

#include <algorithm>
#include <stdexcept>

#include "kernel_interface.hpp"

namespace upsweep::test {
namespace {

using namespace internal;

enum Binding { input, output, state };

void require(bool holds, const char* rule) {
    if (!holds) {
        throw std::logic_error(rule);
    }
}

void audit_kernel(const Capabilities& limits, const KernelNote& kernel) {
    require(kernel.threads() != 0 && kernel.threads() <= limits.max_invocations,
            "threads are within the limit");
    require(!kernel.name.ends_with(".vectors") || limits.max_storage_buffers >= 8,
            "quad views need eight storage blocks");
    require(kernel.subgroups == (kernel.name.find(".subgroups") != std::string::npos),
            "the shaders with subgroup operations ask for full subgroups");
    require(!kernel.subgroups ||
                (kernel.lanes() == limits.subgroup_size && kernel.threads() % kernel.lanes() == 0),
            "a workgroup is made of the device's subgroups");
}

/// A binding starts at an aligned offset, and at the least on a quad.
bool lies_in(const Range& binding, const Range& given, const Capabilities& limits) {
    const std::uint64_t lead = given.offset % std::max(limits.offset_alignment, 16U);
    return binding.buffer == given.buffer && binding.offset >= given.offset - lead &&
           binding.offset + binding.size <= given.offset + given.size;
}

void audit_bindings(const Capabilities& limits, const Call& call, const KernelNote& kernel,
                    const Dispatch& dispatch) {
    for (std::size_t index = 0; index < 4; ++index) {
        const Range& binding = dispatch.buffers.at(index);
        require(binding.size != 0 && binding.size <= limits.max_binding_bytes,
                "a binding is neither empty nor too large");
        require(binding.offset % limits.offset_alignment == 0, "a binding is aligned");
        const bool must_be_written = index == output && !kernel.is("prepare");
        require(std::ranges::any_of(call.ranges,
                                    [&](const auto& given) {
                                        return lies_in(binding, given.second, limits) &&
                                               (!must_be_written || is_written(given.first));
                                    }),
                "a binding lies in a range that was given for its use");
    }
}

void require_state(const Step& step, std::uint64_t offset, std::uint64_t words) {
    require(
        (offset + scratch_word::header + words) * word_bytes <= step.dispatch.buffers[state].size,
        "the state binding covers what the kernel indexes");
    require(offset % quad_words == 0, "the state starts on a quad");
}

void audit_clearing(const Step& step) {
    const auto constants = step.constants<PrepareConstants>();
    const std::uint64_t tiles = (std::max(constants.count, 1U) - 1) / constants.tile_length;
    require_state(step, constants.state_offset,
                  (constants.fixed_quads + tiles * constants.quads_per_tile) * quad_words);
}

std::uint64_t workgroups_of(const Step& step) {
    return std::uint64_t{step.dispatch.workgroups[0]} * step.dispatch.workgroups[1];
}

void audit_grid(const KernelNote& kernel, const Step& step, std::uint64_t tiles) {
    require(kernel.has(feature::several_tiles) ||
                (workgroups_of(step) >= tiles &&
                 workgroups_of(step) - tiles < step.dispatch.workgroups[1]),
            "a kernel that does not loop has a workgroup for each tile, and hardly any more");
}

/// Follows shaders/lib/tiles.glsl and chained_scan.glsl.
void audit_tiles(const KernelNote& kernel, const Step& step, bool follows_clearing) {
    const auto constants = step.constants<TileConstants>();
    const std::uint32_t log2_columns = constants.flags >> flag::log2_columns_shift;
    const std::uint64_t tiles = std::max<std::uint64_t>(
        divide_up<std::uint64_t>(constants.count, kernel.tile() >> log2_columns), 1);
    const std::uint64_t chains = divide_up(constants.inner, 1U << log2_columns);
    const std::uint64_t workgroups = workgroups_of(step);
    const std::uint64_t line_words = std::uint64_t{constants.inner} * kernel.entry_words();
    audit_grid(kernel, step, tiles * chains);
    if (kernel.has(feature::look_back)) {
        require(follows_clearing, "a look-back's state is cleared");
        require_state(step, constants.state_offset, (tiles - 1) * line_words);
        return;
    }
    require(workgroups % chains == 0, "each chain has as many partitions");
    const std::uint64_t partitions = workgroups / chains;
    if ((constants.flags & flag::stateless) != 0) {
        require(workgroups == tiles && tiles <= kernel.threads(),
                "an exchange has a workgroup and a polling thread for each tile");
        require(step.dispatch.buffers[input].buffer != step.dispatch.buffers[output].buffer,
                "an exchange, which may read any input again, is not in place");
        require_state(step, constants.state_offset, (tiles - 1) * line_words);
    } else if (partitions > 1) {
        require_state(step, constants.state_offset,
                      (kernel.has(feature::reproducible) ? tiles : partitions) * line_words);
    }
}

void audit_step(const Planned& planned, const Call& call, const std::vector<Step>& steps,
                std::size_t index) {
    const Step& step = steps[index];
    const std::vector<KernelNote>& kernels = planned.device().kernels();
    const KernelNote& kernel = kernels.at(step.kernel);
    const auto [x, y, z] = step.dispatch.workgroups;
    require(step.barriers_before == (index == 0 ? 0 : 1),
            "one barrier lies between two dispatches");
    require(std::min(x, y) != 0 && std::max(x, y) <= planned.limits().max_workgroups && z == 1,
            "workgroups are within the limit");
    require(y == 1 || (kernel.has(feature::look_back) && !kernel.has(feature::several_tiles) &&
                       !kernel.is("sort_count")),
            "only a look-back that does not loop reads a second dimension");
    require(step.dispatch.indirect.buffer == 0, "no dispatch is indirect");
    audit_kernel(planned.limits(), kernel);
    audit_bindings(planned.limits(), call, kernel, step.dispatch);
    if (kernel.is("prepare")) {
        audit_clearing(step);
    } else if (kernel.is("scan") || kernel.is("reduce") || kernel.is("compact")) {
        audit_tiles(kernel, step, index != 0 && kernels.at(steps[index - 1].kernel).is("prepare"));
    } else if (kernel.is("sort_scatter")) {
        audit_grid(kernel, step, divide_up<std::uint64_t>(call.count, kernel.tile()));
    }
}

}  // namespace

testing::AssertionResult is_sound(const Planned& planned, const Call& call) {
    const Recorded recorded = planned.record(call);
    if (!recorded.status) {
        return testing::AssertionFailure()
               << recorded.status.error().message << "\n  " << to_string(call);
    }
    const std::vector<Step>& steps = recorded.notes.steps;
    std::size_t index = 0;
    try {
        require(recorded.allocations == 0, "recording allocates nothing");
        require(!steps.empty() || call.count == 0, "elements need a dispatch");
        for (; index < steps.size(); ++index) {
            audit_step(planned, call, steps, index);
        }
    } catch (const std::logic_error& broken) {
        return testing::AssertionFailure()
               << "step " << index << " of " << steps.size() << " breaks: " << broken.what()
               << "\n  " << to_string(call);
    }
    return testing::AssertionSuccess();
}

}  // namespace upsweep::test
