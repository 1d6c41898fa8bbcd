#include "staging.hpp"

namespace upsweep::internal {
namespace {

constexpr std::uint32_t threads = 128;

KernelPtr looping_kernel(KernelFactory& factory, const char* name) {
    return factory.plain_kernel(name, {{threads, 1}});
}

std::uint32_t workgroup_limit(const KernelFactory& factory, std::uint32_t wanted) {
    return std::min(factory.capabilities().max_workgroups, wanted);
}

}  // namespace

Preparer::Preparer(KernelFactory& factory)
    : kernel_(looping_kernel(factory, "prepare")), max_workgroups_(workgroup_limit(factory, 512)) {}

void Preparer::record(CommandSink& sink, const View& state, const View& carry,
                      const View& gpu_count, PrepareConstants constants) const {
    constants.count_on_gpu = gpu_count.is_given() ? 1 : 0;
    constants.count_offset = gpu_count.offset;
    constants.carry_words =
        static_cast<std::uint32_t>(carry.binding.size / word_bytes) - carry.offset;
    constants.carry_offset = carry.offset;
    constants.state_offset = state.offset;
    const std::uint32_t quads =
        constants.fixed_quads +
        divide_up(constants.count, constants.tile_length) * constants.quads_per_tile;
    dispatch(sink, *kernel_, {carry, gpu_count, state}, constants,
             std::clamp(divide_up(quads, threads), 1U, max_workgroups_));
    sink.barrier();
}

Copier::Copier(KernelFactory& factory)
    : kernel_(looping_kernel(factory, "copy")), max_workgroups_(workgroup_limit(factory, 16384)) {}

void Copier::record(CommandSink& sink, const Bindings& bindings, std::uint32_t count,
                    std::uint32_t element_words) const {
    TileConstants constants;
    constants.count = count;
    constants.flags = bindings.state.is_given() ? flag::count_in_state : 0;
    constants.input_offset = bindings.input.offset;
    constants.output_offset = bindings.output.offset;
    constants.state_offset = bindings.state.offset;
    constants.inner = element_words;
    dispatch(sink, *kernel_, bindings, constants,
             std::min(divide_up(count * element_words, threads), max_workgroups_));
}

}  // namespace upsweep::internal
