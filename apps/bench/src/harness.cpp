#include "bench/harness.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <string>

#include "culling_rows.hpp"
#include "data.hpp"
#include "operations.hpp"
#include "recording_cost.hpp"
#include "stopwatch.hpp"
#include "upsweep/internal/backend.hpp"
#include "upsweep/internal/errors.hpp"
#include "workgroup_rows.hpp"
#include "workload.hpp"

namespace upsweep::bench {

bool is_cpu_driver(const Device& device) {
    return internal::Access::backend(device).profile().device_class ==
           internal::DeviceClass::software;
}

Method method_for(const Device& device) {
    if (is_cpu_driver(device)) {
        return {
            .repeats = 5, .warm_up = {}, .ballast_words = 4, .attempts = 1, .creation_repeats = 1};
    }
    return {};
}

struct Harness::State {
    standalone::Gpu& gpu;
    Tools tools;
    Workspace workspace;
    Stopwatch stopwatch;
    std::map<std::string, std::shared_future<std::uint32_t>> expected_by_name;

    State(standalone::Gpu& device, Tools kernels, Workspace buffers, const Method& method,
          const Range& ballast_source, const Range& ballast_destination)
        : gpu(device),
          tools(std::move(kernels)),
          workspace(std::move(buffers)),
          stopwatch(gpu, tools, method, ballast_source, ballast_destination) {}

    Result<Workload> workload_of(const Row& row, const verify::AnyOperation& operation) {
        if (workgroup::has_row(row.family)) {
            return workgroup::lay_out(row, gpu.device(), workspace);
        }
        if (culling::has_row(row.family)) {
            return culling::lay_out(row, std::get<Compact>(operation), gpu.device(), workspace);
        }
        const bool binds_whole = verify::custom_of(row.options).resources.bindings != 0;
        if (binds_whole && row.words * word_bytes > gpu.device().capabilities().max_binding_bytes) {
            return internal::too_large("count", "custom buffers must fit a binding");
        }
        return lay_out(row, operation, workspace);
    }

    Result<void> fill(const Row& row, const Workload& workload) {
        UPSWEEP_TRY(gpu.write(workload.scalar, &workload.scalar_value));
        if (!row.call.segments.empty()) {
            UPSWEEP_TRY(gpu.write(workload.offsets, row.call.segments.data()));
        }
        return gpu.run([&](Encoder& encoder) -> Result<void> {
            for (const auto& [range, pattern] : workload.fills) {
                UPSWEEP_TRY(tools.fill(encoder, range, pattern));
            }
            return {};
        });
    }

    Result<Measurement> time(const Row& row, const Workload& workload) {
        UPSWEEP_TRY(fill(row, workload));
        Measurement measurement;
        if (row.measure == Measure::gpu_time) {
            const auto timing =
                stopwatch.time(workload.record, workload.copy_source, workload.copy_destination);
            UPSWEEP_TRY(timing);
            measurement.microseconds = timing->microseconds;
            measurement.copy_microseconds = timing->copy_microseconds;
            measurement.steady = timing->steady;
            return measurement;
        }
        const auto cost = row.measure == Measure::own_recording
                              ? own_recording_cost(gpu.device(), workload.record)
                              : full_recording_cost(gpu, workload.record);
        UPSWEEP_TRY(cost);
        measurement.microseconds = cost->microseconds;
        measurement.allocations = cost->allocations;
        return measurement;
    }

    Result<std::vector<Output>> run_afresh(const Row& row, const Workload& workload) {
        UPSWEEP_TRY(fill(row, workload));
        UPSWEEP_TRY(gpu.run(workload.record));
        std::vector<Output> outputs = workload.outputs;
        std::uint32_t count = 0;
        UPSWEEP_TRY(gpu.read(words_of(workload.scalar, 0, 1), &count));
        for (Output& output : outputs) {
            if (output.words_past_count) {
                output.range.size = std::min(
                    output.range.size,
                    (count * output.element_words + *output.words_past_count) * word_bytes);
            }
        }
        return outputs;
    }

    Result<std::uint32_t> digest_of(const std::vector<Output>& outputs) {
        std::uint32_t digest = 0;
        const auto sum = workspace.take(Slot::digest, sizeof(digest));
        UPSWEEP_TRY(sum);
        UPSWEEP_TRY(gpu.write(*sum, &digest));
        const auto add_all = [&](Encoder& encoder) -> Result<void> {
            std::uint64_t first_index = 0;
            for (const Output& output : outputs) {
                UPSWEEP_TRY(tools.add_digest(encoder, output, first_index, *sum));
                first_index += output.range.size / word_bytes;
            }
            return {};
        };
        UPSWEEP_TRY(gpu.run(add_all));
        UPSWEEP_TRY(gpu.read(*sum, &digest));
        return digest;
    }
};

Harness::Harness(std::unique_ptr<State> state) : state_(std::move(state)) {}
Harness::Harness(Harness&& other) noexcept = default;
Harness& Harness::operator=(Harness&& other) noexcept = default;
Harness::~Harness() = default;

Result<Harness> Harness::create(standalone::Gpu& gpu, const Method& method) {
    auto tools = Tools::create(gpu.device());
    UPSWEEP_TRY(tools);
    Workspace workspace(gpu);
    const std::uint64_t bytes = method.ballast_words * word_bytes;
    const auto source = workspace.take(Slot::ballast_source, bytes);
    UPSWEEP_TRY(source);
    const auto destination = workspace.take(Slot::ballast_destination, bytes);
    UPSWEEP_TRY(destination);
    UPSWEEP_TRY(gpu.run(
        [&](Encoder& encoder) { return tools->fill(encoder, *source, data::pattern_random); }));
    return Harness(std::make_unique<State>(gpu, *std::move(tools), std::move(workspace), method,
                                           *source, *destination));
}

Result<Measurement> Harness::measure(const Row& row, const verify::AnyOperation& operation) {
    const auto workload = state_->workload_of(row, operation);
    UPSWEEP_TRY(workload);
    const auto dispatches = count_dispatches(state_->gpu.device(), workload->record);
    UPSWEEP_TRY(dispatches);
    auto measurement = state_->time(row, *workload);
    UPSWEEP_TRY(measurement);
    const auto outputs = state_->run_afresh(row, *workload);
    UPSWEEP_TRY(outputs);
    const auto digest = state_->digest_of(*outputs);
    UPSWEEP_TRY(digest);
    measurement->dispatches = *dispatches;
    measurement->scratch_bytes = workload->scratch_bytes;
    measurement->digest = *digest;
    return measurement;
}

Result<Measurement> Harness::measure(std::string_view row_name, bool check) {
    const auto row = find_row(row_name);
    UPSWEEP_TRY(row);
    auto& expected = state_->expected_by_name[row->name()];
    if (check && !expected.valid()) {
        expected = std::async(std::launch::async, expected_digest, *row);
    }
    const SharedOperation operation = create_operations(state_->gpu.device(), {*row}).front();
    UPSWEEP_TRY(*operation);
    auto measurement = measure(*row, **operation);
    if (check && measurement && measurement->digest != expected.get()) {
        return internal::make_error(ErrorCode::failed, row_name, "the result is wrong");
    }
    return measurement;
}

}  // namespace upsweep::bench
