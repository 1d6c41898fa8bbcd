#include "culling_rows.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cmath>
#include <memory>

#include "data.hpp"
#include "frustum_flags.hpp"
#include "in_frustum.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::bench::culling {
namespace {

constexpr std::uint32_t sphere_words = 4;
/// Of frustum_flags.comp.
constexpr std::uint32_t spheres_in_workgroup = 512;

/// With small whole numbers, the test is exact on every processor.
struct Frustum {
    std::array<float, 4> sides = {1, 1, 1, 1};
    float nearest = 1;
    float farthest = 100;
};

constexpr Frustum frustum;

bool is_in_frustum(std::uint32_t sphere) {
    const auto component = [sphere](std::uint32_t number) {
        return std::bit_cast<float>(data::small_float(sphere * sphere_words + number));
    };
    const float z = component(2);
    const float radius = std::abs(component(3));
    return z * frustum.sides[1] - std::abs(component(0)) * frustum.sides[0] > -radius &&
           z * frustum.sides[3] - std::abs(component(1)) * frustum.sides[2] > -radius &&
           z + radius > frustum.nearest && z - radius < frustum.farthest;
}

Result<standalone::Recording> with_flags(const Compact& compact, CompactArguments arguments,
                                         const Range& spheres, const Device& device,
                                         Workspace& workspace) {
    auto kernel = Kernel::create(device, frustum_flags());
    UPSWEEP_TRY(kernel);
    const auto flags = workspace.take(Slot::second_input, arguments.count * word_bytes);
    UPSWEEP_TRY(flags);
    arguments.flags = *flags;
    const auto workgroups =
        static_cast<std::uint32_t>((arguments.count - 1) / spheres_in_workgroup + 1);
    const std::uint32_t layers = (workgroups - 1) / device.capabilities().max_workgroups + 1;
    const Dispatch dispatch = {
        {spheres, *flags}, {(workgroups - 1) / layers + 1, layers, 1}, &frustum, sizeof(frustum)};
    return standalone::Recording([kept = std::make_shared<Kernel>(*std::move(kernel)), dispatch,
                                  &compact, arguments](Encoder& encoder) -> Result<void> {
        UPSWEEP_TRY(encoder.dispatch(*kept, dispatch));
        UPSWEEP_TRY(encoder.barrier());
        return compact.record(encoder, arguments);
    });
}

}  // namespace

bool has_row(std::string_view name) {
    const std::string_view family = name.substr(0, name.find('/'));
    return family == "cull-keep" || family == "cull-flags";
}

Result<Row> find_row(std::string_view name) {
    const std::string family(name.substr(0, name.find('/')));
    auto row = bench::find_row(fmt::format("compact{}", name.substr(family.size())));
    if (!row || row->words % sphere_words != 0) {
        return internal::invalid(name, "the benchmark has no such row: it takes up to 2^28 words, ",
                                 "a multiple of 4");
    }
    row->family = family;
    row->options =
        CompactOptions{.indices = true, .custom = family == "cull-keep" ? &in_frustum() : nullptr};
    row->call.count = row->words / sphere_words;
    return row;
}

std::uint32_t expected_digest(const Row& row) {
    std::uint32_t digest = 0;
    std::uint32_t kept = 0;
    for (std::uint32_t sphere = 0; sphere < row.call.count; ++sphere) {
        digest += is_in_frustum(sphere) ? data::word_digest(kept++, sphere) : 0;
    }
    return digest;
}

Result<Workload> lay_out(const Row& row, const Compact& compact, const Device& device,
                         Workspace& workspace) {
    const std::uint64_t bytes = row.words * word_bytes;
    if (bytes > device.capabilities().max_binding_bytes) {
        return internal::too_large("spheres", "they must fit a binding");
    }
    const auto spheres = workspace.take(Slot::input, bytes);
    UPSWEEP_TRY(spheres);
    const auto destination = workspace.take(Slot::output, bytes);
    UPSWEEP_TRY(destination);
    Workload workload;
    const auto scalar = workspace.take(Slot::scalar, sizeof(workload.scalar_value));
    UPSWEEP_TRY(scalar);
    workload.scratch_bytes = compact.scratch_size(row.call.count);
    const auto scratch = workspace.take(Slot::scratch, workload.scratch_bytes);
    UPSWEEP_TRY(scratch);

    CompactArguments arguments = {.count = row.call.count,
                                  .scratch = *scratch,
                                  .kept_count = words_of(*scalar, 0, 1),
                                  .indices = words_of(*destination, 0, row.call.count)};
    if (std::get<CompactOptions>(row.options).custom != nullptr) {
        arguments.custom = {{*spheres}, Value(frustum)};
        workload.record = [&compact, arguments](Encoder& encoder) {
            return compact.record(encoder, arguments);
        };
    } else {
        auto recording = with_flags(compact, arguments, *spheres, device, workspace);
        UPSWEEP_TRY(recording);
        workload.record = *std::move(recording);
    }
    workload.fills = {{*spheres, data::pattern_small_floats},
                      {arguments.indices, data::pattern_garbage}};
    workload.outputs = {{.range = arguments.indices, .words_past_count = 0}};
    workload.scalar = *scalar;
    workload.copy_source = *spheres;
    workload.copy_destination = *destination;
    return workload;
}

}  // namespace upsweep::bench::culling
