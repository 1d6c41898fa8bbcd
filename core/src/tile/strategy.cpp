#include "tile/strategy.hpp"

namespace upsweep::internal {
namespace {

/// Tiles whose statuses share a 32-byte cache sector slow each other down.
constexpr std::uint32_t sector_words = 8;

std::uint32_t status_alignment(const Parameters& kernel) {
    if (kernel.pass == Pass::stateless) {
        // All tiles write to each other's status.
        return cache_line_words;
    }
    return kernel.strided ? quad_words : sector_words;
}

}  // namespace

Parameters TileJob::fitted(const KernelFactory& factory, const TileShapes& wanted,
                           Pass pass) const {
    Parameters kernel = fit_tile(factory.limits(), parameters, wanted, shared_words, element.words);
    kernel.pass = pass;
    if (kernel.tile_algorithm == TileAlgorithm::shuffles && kernel.commutative &&
        pass == Pass::single_pass) {
        kernel.tile_algorithm = TileAlgorithm::reduction_then_shuffles;
    }
    // Threads would share the words of a narrow output, if its vectors were not aligned.
    const bool packs_output = !kernel.strided && element.output.is_narrow() &&
                              kernel.vector_length * element.output.bytes >= word_bytes;
    kernel.aligns_tiles = packs_output || (kernel.aligns_tiles && pass != Pass::one_workgroup);
    kernel.aligned_output = kernel.aligns_tiles && element.words == 1;
    // Only the single pass reads tiles that another workgroup may be overwriting.
    kernel.in_place = kernel.in_place && pass == Pass::single_pass;
    kernel.several_tiles = pass == Pass::one_workgroup || pass == Pass::multi_pass_scan;
    kernel.status_words = round_up(2 * published_words(element.words), status_alignment(kernel));
    kernel.max_polls = tuning.polling.max_polls;
    return kernel;
}

KernelPtr TileJob::make(KernelFactory& factory, const Parameters& fitted_parameters) const {
    BindingUses bindings = data_bindings;
    const bool has_scratch = fitted_parameters.pass != Pass::one_workgroup;
    // A view's kernel with a scratch keeps its initial values and totals there, as carries.
    add_small_ranges(
        bindings, {carries || small_ranges.initial, small_ranges.count, true},
        has_scratch && parameters.strided ? Sharing::always : Sharing::if_slots_are_few);
    if (has_scratch) {
        bindings.push_back({scratch_binding, Use::write, Views::words_and_quads});
    }
    return factory.make(*pack, element, fitted_parameters, bindings);
}

}  // namespace upsweep::internal
