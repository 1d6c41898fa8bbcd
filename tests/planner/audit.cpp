#include "audit.hpp"

#include <algorithm>
#include <stdexcept>

#include "interface/compact.h"
#include "interface/lines.h"
#include "interface/prepare.h"
#include "interface/reduce.h"
#include "interface/reduce_lines.h"
#include "interface/scan.h"
#include "interface/sort.h"
#include "shared_bytes.hpp"

namespace upsweep::test {
namespace {

using namespace internal;

void require(bool holds, const char* rule) {
    if (!holds) {
        throw std::logic_error(rule);
    }
}

/// Vulkan counts slots, and GL counts the views that have one.
std::uint32_t storage_buffers_of(const Wiring& wiring, Api api) {
    std::uint32_t buffers = wiring.slots();
    for (std::uint32_t binding = 0; binding < wiring.ports.size() && api != Api::vulkan;
         ++binding) {
        const auto& port = wiring.ports.at(binding);
        buffers += port && port->quad_view && port->owner == binding ? 1 : 0;
    }
    return buffers;
}

void audit_kernel(const Capabilities& limits, const KernelNote& kernel) {
    const Parameters& parameters = kernel.parameters;
    require(parameters.threads != 0 && parameters.threads <= limits.max_invocations,
            "threads are within the limit");
    require(shared_bytes_of(kernel) <= limits.max_shared_bytes,
            "shared memory is within the limit");
    require(storage_buffers_of(kernel.wiring, limits.api) <= limits.max_storage_buffers,
            "storage buffers are within the limit");
    require(kernel.subgroups == kernel.name.ends_with(".subgroups"),
            "the shaders with subgroup operations ask for full subgroups");
    require(!kernel.subgroups || (parameters.lanes == limits.subgroup_size &&
                                  parameters.threads % parameters.lanes == 0),
            "a workgroup is made of the device's subgroups");
    require((kernel.stored & kernel.read_only).none(), "a written slot has no read-only view");
    require(kernel.stored.any() && (kernel.stored & ~kernel.wiring.written_slots()).none(),
            "the wiring knows which slots are written");
}

/// A binding starts at an aligned offset, and at the least on a quad. It ends on a word.
bool lies_in(const Range& binding, const Range& given, const Capabilities& limits) {
    const std::uint64_t misalignment = given.offset % std::max(limits.offset_alignment, 16U);
    return binding.buffer == given.buffer && binding.offset >= given.offset - misalignment &&
           binding.offset + binding.size <=
               round_up<std::uint64_t>(given.offset + given.size, word_bytes);
}

bool is_at(const KernelNote& kernel, Binding binding, std::uint32_t slot) {
    const auto& port = kernel.wiring.ports.at(number_of(binding));
    return port && port->slot == slot;
}

void audit_bindings(const Capabilities& limits, const Call& call, const KernelNote& kernel,
                    const Step& step) {
    for (std::uint32_t index = 0; index < kernel.wiring.slots(); ++index) {
        const Range& binding = step.bound.at(index);
        require(binding.size != 0 && binding.size <= limits.max_binding_bytes,
                "a binding is neither empty nor too large");
        require(binding.offset % limits.offset_alignment == 0, "a binding is aligned");
        // With no total, the scratch's slot may hold the initial value or the GPU count.
        const bool may_hold_an_input =
            is_at(kernel, scratch_binding, index) &&
            (is_at(kernel, initial_binding, index) || is_at(kernel, count_binding, index)) &&
            !(is_at(kernel, total_binding, index) && call.ranges.contains("total"));
        const bool must_be_written = kernel.stored[index] && !may_hold_an_input;
        require(std::ranges::any_of(call.ranges,
                                    [&](const auto& given) {
                                        return lies_in(binding, given.second, limits) &&
                                               (!must_be_written || is_written(given.first));
                                    }),
                "a binding lies in a range that was given for its use");
    }
}

/// The bytes of a slot that its bindings use, without the padding that aligns its start.
std::pair<std::uint64_t, std::uint64_t> bytes_in_use(const KernelNote& kernel, const Step& step,
                                                     std::uint32_t slot) {
    const Range& whole = step.dispatch.buffers.at(slot);
    std::uint64_t begin = whole.offset;
    for (std::uint32_t binding = 0; binding < max_bindings; ++binding) {
        if (is_at(kernel, Binding{binding}, slot)) {
            begin = std::max(begin, range_of(kernel, step, Binding{binding}).offset);
        }
    }
    return {begin, whole.offset + whole.size};
}

void audit_aliasing(const KernelNote& kernel, const Step& step) {
    const auto& buffers = step.dispatch.buffers;
    for (std::uint32_t written = 0; written < kernel.wiring.slots(); ++written) {
        if (!kernel.stored[written] || buffers.at(written).buffer == 0) {
            continue;
        }
        const auto [begin, end] = bytes_in_use(kernel, step, written);
        for (std::uint32_t other = 0; other < kernel.wiring.slots(); ++other) {
            const auto [other_begin, other_end] = bytes_in_use(kernel, step, other);
            require(other == written || buffers.at(other).buffer != buffers.at(written).buffer ||
                        other_end <= begin || end <= other_begin,
                    "a range that is written has one slot");
        }
    }
}

/// One dispatch of a call.
struct Audited {
    const Call& call;
    const KernelNote& kernel;
    const Step& step;
    bool follows_clearing;

    [[nodiscard]] std::uint64_t workgroups() const {
        return std::uint64_t{step.dispatch.workgroups[0]} * step.dispatch.workgroups[1];
    }

    void require_scratch(std::uint64_t words) const {
        const Range scratch = range_of(kernel, step, scratch_binding);
        require(
            scratch.buffer == call.range("scratch").buffer && bytes_of_words(words) <= scratch.size,
            "the scratch's binding covers what the kernel indexes");
        require(scratch.offset % bytes_of_words(quad_words) == 0, "the scratch starts on a quad");
    }

    void require_grid(std::uint64_t tiles) const {
        require(kernel.parameters.several_tiles ||
                    (workgroups() >= tiles && workgroups() - tiles < step.dispatch.workgroups[1]),
                "a kernel that does not loop has a workgroup for each tile, and hardly any more");
    }

    /// Follows shaders/ops/staging/prepare.comp.
    void audit_clearing() const {
        const auto constants = step.constants<PrepareConstants>();
        const std::uint64_t tiles =
            (std::max(constants.misalignment + constants.count, 1U) - 1) / constants.tile_length;
        require_scratch(staging_words + scratch_header +
                        (constants.fixed_quads + tiles * constants.quads_per_tile) * quad_words);
    }

    /// Follows shaders/prefix.
    void audit_tiles(std::uint64_t end) const {
        const Parameters& parameters = kernel.parameters;
        const std::uint64_t tiles =
            std::max<std::uint64_t>(divide_up<std::uint64_t>(end, parameters.tile()), 1);
        const std::uint64_t tile_words = parameters.status_words;
        require_grid(tiles);
        if (parameters.pass == Pass::single_pass) {
            require(follows_clearing, "the single pass starts with its tile status cleared");
            require_scratch(scratch_header + (tiles - 1) * tile_words);
            return;
        }
        const std::uint64_t partitions = workgroups();
        if (partitions == 1) {
            return;
        }
        require(parameters.pass != Pass::one_workgroup,
                "the one-workgroup path has one workgroup for a line set");
        if (parameters.pass == Pass::stateless) {
            require(tiles <= parameters.threads, "the stateless path has a thread for each tile");
            const bool has_both = call.ranges.contains("input") && call.ranges.contains("output");
            require(!has_both || range_of(kernel, step, input_binding).buffer !=
                                     range_of(kernel, step, output_binding).buffer,
                    "the stateless path, which may read any input again, is not in place");
            require_scratch(scratch_header + tiles * tile_words);
        } else {
            require_scratch(scratch_header +
                            (parameters.keeps_order() ? tiles : partitions) * tile_words);
        }
    }

    void require_early_reads_apart(Binding read, bool is_replaced, TotalIs total_is) const {
        const auto place = [this](Binding binding) {
            const Range range = range_of(kernel, step, binding);
            return std::pair(range.buffer, range.offset);
        };
        require(total_is == TotalIs::unwanted || workgroups() == 1 ||
                    (!is_replaced && place(read) != place(total_binding)),
                "no workgroup writes the total where another may still read");
    }

    void require_unit(Binding binding, std::uint64_t unit) const {
        const std::uint32_t unit_bytes = kernel.wiring.ports.at(number_of(binding))->unit_bytes;
        require(
            (unit + 1) * unit_bytes <= range_of(kernel, step, binding).size && unit <= UINT32_MAX,
            "a view's last element lies in its binding, and has a 32-bit address");
    }

    /// Follows shaders/io/view.glsl.
    void audit_scanned_lines() const {
        const auto constants = step.constants<LinesConstants>();
        const auto last_unit = [&constants](std::uint64_t along, const auto& steps) {
            std::uint64_t unit = (constants.line_length - std::uint64_t{1}) * along;
            for (std::size_t axis = 0; axis < steps.size(); ++axis) {
                unit += (constants.extents.at(axis) - std::uint64_t{1}) * steps[axis];
            }
            return unit;
        };
        if (constants.line_length != 0) {
            require_unit(input_binding, last_unit(constants.input_step, constants.input_steps));
            require_unit(output_binding, last_unit(constants.output_step, constants.output_steps));
        }
        if (kernel.parameters.pass == Pass::single_pass) {
            require(follows_clearing, "the single pass starts with its tile status cleared");
        }
    }

    void audit_reduced_lines() const {
        const auto constants = step.constants<ReduceLinesConstants>();
        const auto own = kernel.parameters.own<ReduceLinesParameters>();
        if (call.ranges.contains("segments.offsets")) {
            require(!own.gathers || workgroups() >= constants.chunks,
                    "a gathered chunk has a workgroup");
            if (constants.chunks > 1) {
                require_scratch(scratch_header +
                                std::uint64_t{constants.chunks} * own.partial_words);
            }
            return;
        }
        if (own.gathers) {
            require(workgroups() == std::uint64_t{constants.lines} * constants.chunks &&
                        constants.chunks <= kernel.parameters.threads,
                    "a gathered chunk has a workgroup, and a thread that watches it");
            require_scratch(scratch_header + 2 * workgroups());
        }
        const std::uint64_t inner = std::min(constants.inner_lines, constants.lines);
        const auto last_line = [&](std::uint64_t inner_step, std::uint64_t outer_step) {
            return (inner - 1) * inner_step + (constants.lines - 1) / inner * outer_step;
        };
        if (constants.line_length != 0 && (constants.duties & takes_partials) == 0 &&
            call.ranges.contains("input")) {
            require_unit(input_binding,
                         (constants.line_length - std::uint64_t{1}) * constants.input_step +
                             last_line(constants.input_inner, constants.input_outer));
        }
        if (own.result_for == ResultFor::all_lines) {
            return;
        }
        if ((constants.duties & stores_output) != 0) {
            require_unit(output_binding, last_line(constants.output_inner, constants.output_outer));
        }
        if ((constants.duties & stores_indices) != 0) {
            require_unit(chosen_indices_binding,
                         last_line(constants.dense_inner, constants.dense_outer));
        }
    }

    void audit_scatter() const {
        const auto constants = step.constants<SortConstants>();
        const std::uint64_t length = call.shape.empty() ? call.count : call.shape.back();
        const std::uint64_t tiles =
            call.ranges.contains("segments.offsets")
                ? constants.tiles
                : call.count / length * divide_up<std::uint64_t>(length, kernel.parameters.tile());
        require_grid(tiles);
        const bool looks_back = kernel.parameters.pass == Pass::single_pass;
        require_scratch(constants.first_counts + (looks_back ? tiles - 1 : tiles) * radix);
    }

    void audit() const {
        if (kernel.is("prepare")) {
            audit_clearing();
        } else if (kernel.is("scan")) {
            const auto constants = step.constants<ScanConstants>();
            audit_tiles(std::uint64_t{constants.misalignment} + constants.count);
            const bool is_replaced = constants.initial_from == InitialFrom::total;
            if (is_replaced || constants.initial_from == InitialFrom::range) {
                require_early_reads_apart(initial_binding, is_replaced, constants.total_is);
            }
        } else if (kernel.is("lines") || kernel.is("column_walk")) {
            audit_scanned_lines();
        } else if (kernel.is("compact")) {
            const auto constants = step.constants<CompactConstants>();
            audit_tiles(constants.count);
            if (kernel.parameters.gpu_count) {
                require_early_reads_apart(count_binding, constants.total_replaces_count != 0,
                                          constants.total_is);
            }
        } else if (kernel.is("reduce") && workgroups() > 1) {
            require_scratch(scratch_header + workgroups() * call.range("output").size / word_bytes);
        } else if (kernel.is("reduce_lines")) {
            audit_reduced_lines();
        } else if (kernel.is("sort_scatter")) {
            audit_scatter();
        }
    }
};

bool reads_second_dimension(const KernelNote& kernel) {
    const Parameters& parameters = kernel.parameters;
    // Line sets that have several partitions are few, as their first pass shows.
    const bool has_line_sets = kernel.is("lines") && (parameters.pass == Pass::one_workgroup ||
                                                      parameters.pass == Pass::multi_pass_scan);
    const bool numbers_tiles = kernel.is("sort_scatter") ||
                               (parameters.pass == Pass::single_pass && !kernel.is("sort_count"));
    return has_line_sets || (numbers_tiles && !parameters.several_tiles);
}

bool has_work(const Planned& planned, const Call& call) {
    if (std::holds_alternative<TopKOptions>(planned.options()) && call.k == 0) {
        return false;
    }
    return call.ranges.contains("segments.offsets") ? call.segment_count != 0 && call.count != 0
                                                    : call.count != 0;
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
    require(y == 1 || reads_second_dimension(kernel), "a second dimension is read");
    require(step.dispatch.indirect.buffer == 0, "no dispatch is indirect");
    audit_bindings(planned.limits(), call, kernel, step);
    audit_aliasing(kernel, step);
    Audited{call, kernel, step, index != 0 && kernels.at(steps[index - 1].kernel).is("prepare")}
        .audit();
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
        require(!steps.empty() || !has_work(planned, call), "elements need a dispatch");
        for (const KernelNote& kernel : planned.device().kernels()) {
            audit_kernel(planned.limits(), kernel);
        }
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
