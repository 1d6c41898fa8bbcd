#include "ops/scan/planner.hpp"

#include <algorithm>

#include "ops/operation.hpp"
#include "ops/scan/heads.hpp"
#include "ops/scan/jobs.hpp"

namespace upsweep::internal {
namespace {

/// Neighbouring threads of a column walk then share cache lines.
constexpr std::uint32_t min_walk_inner = 32;
/// An axis this short would leave most of a tile empty.
constexpr std::uint32_t short_axis = 16;

}  // namespace

ScanPlanner::ScanPlanner(KernelFactory& factory, const Element& element, const ScanOptions& options)
    : device(&factory.device()),
      options_(options),
      element_(element),
      walked_lines_(factory.tuning().walked_lines) {
    const PathChoice choice = choose_path(factory.profile(), options.algorithm, options.in_place);
    const bool is_tensor = options.layout == Layout::tensor_axis;
    const bool has_one_kernel = choice.path == Path::one_workgroup;
    if (!is_tensor || !has_one_kernel) {
        contiguous_.emplace(factory, contiguous_job(factory.tuning(), element, options), choice);
    }
    if (is_tensor) {
        strided_.emplace(factory, strided_job(factory.tuning(), element, options), choice);
    }
    if (is_tensor && !has_one_kernel) {
        column_walk_.emplace(factory, element, scan_parameters(element, options));
    }
}

const TilePlanner& ScanPlanner::main_tiles() const {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): the constructor makes one or both.
    return contiguous_ ? *contiguous_ : *strided_;
}

std::uint64_t ScanPlanner::max_count() const {
    return options_.gpu_count ? capacity() : max_split_count;
}

std::uint64_t ScanPlanner::scratch_size(std::uint64_t count) const {
    const TilePlanner& tiles = main_tiles();
    if (!contiguous_ && count > tiles.chain_capacity()) {
        // Only lines that are too long for one workgroup need carries.
        const std::uint64_t chains =
            std::min<std::uint64_t>(count, capacity()) / tiles.chain_capacity();
        return scratch_bytes_for((chains + 1) * tiles.chain_width() * element_.words);
    }
    return std::max(tiles.scratch_size(count), strided_ ? strided_->scratch_size(count) : 0);
}

Explanation ScanPlanner::explain(std::uint64_t count) const {
    return main_tiles().explain(count);
}

void ScanPlanner::plan(CommandSink& sink, const ScanArguments& arguments) const {
    if (arguments.count == 0 && !is_given(arguments.total)) {
        return;
    }
    const Axis axis =
        strided_ ? *find_axis(arguments.shape, arguments.axis, arguments.count) : Axis{};
    if (!strided_ || (contiguous_ && axis.inner == 1)) {
        plan_contiguous(sink, main_tiles(), arguments, axis.length);
        return;
    }
    const std::uint64_t most_columns = column_walk_
                                           ? axis.inner
                                           : std::uint64_t{strided_->chain_width()} *
                                                 device->profile().capabilities.max_workgroups;
    for (std::uint64_t first = 0; first < axis.inner; first += most_columns) {
        if (first != 0) {
            sink.barrier();
        }
        plan_columns(sink, *strided_, arguments, axis, static_cast<std::uint32_t>(first),
                     static_cast<std::uint32_t>(std::min(most_columns, axis.inner - first)));
    }
}

Piece ScanPlanner::cut(const ScanArguments& arguments, std::uint64_t first,
                       std::uint64_t count) const {
    Piece piece;
    Buffers& buffers = piece.buffers;
    buffers[input_role] =
        part_of(arguments.input, first * element_.input_bytes(), count * element_.input_bytes());
    buffers[output_role] =
        part_of(arguments.output, first * element_.bytes(), count * element_.bytes());
    buffers[heads_role] = part_of(arguments.heads, bytes_of_words(first), bytes_of_words(count));
    buffers[scratch_role] = arguments.scratch;
    buffers[count_role] = part_of(arguments.gpu_count, 0, word_bytes);
    return piece;
}

void ScanPlanner::plan_contiguous(CommandSink& sink, const TilePlanner& tiles,
                                  const ScanArguments& arguments, std::uint64_t period) const {
    const std::uint64_t count = arguments.count;
    ResetQueue resets(arguments.resets, element_.words);
    std::uint64_t first = 0;
    for (std::uint64_t number = 0;; ++number) {
        const std::uint64_t end = resets.cut(piece_end(first, count, tiles.chain_capacity()));
        Piece piece = cut(arguments, options_.reverse ? count - end : first, end - first);
        piece.number = number;
        piece.link(arguments.initial, arguments.total, end == count, element_.words);
        // No carry crosses a reset, so a list that is merely long needs no scratch.
        if (piece.takes_carry && resets.is_next(first)) {
            piece.buffers[initial_role] = {};
        }

        ScanConstants constants;
        constants.count = static_cast<std::uint32_t>(end - first);
        constants.counted_before = options_.gpu_count ? static_cast<std::uint32_t>(first) : 0;
        piece.counted_through = constants.counted_before + constants.count;
        const Route route =
            tiles.route({constants.count, 1, piece.buffers[output_role], element_.words});
        constants.lead = route.grid.lead;
        constants.initial_from =
            piece.initial_from(arguments.initial, constants.initial_and_resets.data());
        set_periodic_heads(constants, period, first);
        resets.take(constants, first);
        if (piece.leaves_carry && resets.is_next(end)) {
            piece.buffers[total_role] = {};
        }
        if (is_given(piece.buffers[total_role])) {
            constants.total_is = resets.is_next(end) ? TotalIs::identity : TotalIs::combined;
        }
        tiles.record(sink, route, piece, constants);
        if (end == count) {
            return;
        }
        sink.barrier();
        first = end;
    }
}

bool ScanPlanner::suits_walk(const TilePlanner& tiles, const Axis& axis,
                             std::uint64_t lines) const {
    const std::uint64_t chains = divide_up<std::uint64_t>(axis.inner, tiles.chain_width());
    return chains > device->profile().capabilities.max_workgroups ||
           (axis.inner >= min_walk_inner && (lines >= walked_lines_ || axis.length <= short_axis));
}

/// A column is the lines of all slabs that lie at one inner place, end to end.
void ScanPlanner::plan_columns(CommandSink& sink, const TilePlanner& tiles,
                               const ScanArguments& arguments, const Axis& axis,
                               std::uint32_t first_column, std::uint32_t columns) const {
    const std::uint64_t length = arguments.count / axis.inner;
    const std::uint64_t most =
        std::min<std::uint64_t>(tiles.capacity() / axis.inner,
                                tiles.chain_capacity() / std::min(columns, tiles.chain_width()));
    const bool cuts_lines = axis.length > most;
    const std::uint64_t step = cuts_lines ? most : most / axis.length * axis.length;
    for (std::uint64_t first = 0; first < length; first += step) {
        if (first != 0) {
            sink.barrier();
        }
        const auto count = static_cast<std::uint32_t>(std::min(step, length - first));
        const std::uint64_t place = options_.reverse ? length - first - count : first;
        Piece piece =
            cut(arguments, place * axis.inner + first_column, (count - 1) * axis.inner + columns);
        const auto lines = static_cast<std::uint32_t>(count / axis.length * columns);
        if (column_walk_ && suits_walk(tiles, axis, lines)) {
            column_walk_->record(sink, piece.buffers[input_role], piece.buffers[output_role], axis,
                                 lines);
            continue;
        }
        const Route route = tiles.route({count, columns});
        ScanConstants constants;
        constants.count = piece.counted_through = count;
        constants.stride = static_cast<std::uint32_t>(axis.inner);
        constants.columns = columns;
        constants.column_bits = route.grid.column_bits;
        set_periodic_heads(constants, axis.length, first);
        if (cuts_lines) {
            // Each workgroup replaces the carries that it has read.
            piece.buffers[initial_role] = piece.buffers[total_role] =
                scratch_words(arguments.scratch, 0, std::uint64_t{columns} * element_.words);
            constants.initial_from = first != 0 ? InitialFrom::range : InitialFrom::identity;
            constants.total_is = TotalIs::combined;
        }
        tiles.record(sink, route, piece, constants);
    }
}

}  // namespace upsweep::internal
