#include "scan_planner.hpp"

#include <algorithm>

#include "operation.hpp"

namespace upsweep::internal {
namespace {

/// The order of a reproducible sum's additions is this shape's, for ever.
constexpr TileShape reproducible_shape = {128, 16, 4};
/// Neighbouring threads of a column walk then share cache lines.
constexpr std::uint32_t min_walk_inner = 32;
/// An axis this short would leave most of a tile empty.
constexpr std::uint32_t short_axis = 16;

TileTuning tiles_for(const Tuning& tuning, const Element& element, const ScanOptions& options,
                     KernelLayout layout) {
    if (options.reproducible) {
        return {reproducible_shape, reproducible_shape, tuning.reproducible};
    }
    if (layout == KernelLayout::strided_axis) {
        return tuning.for_words(element.words).strided;
    }
    const bool is_segmented_word = layout != KernelLayout::flat && element.words == 1;
    return is_segmented_word ? tuning.segmented_word : tuning.for_words(element.words).contiguous;
}

TilePlannerOptions tile_options(const KernelFactory& factory, const Element& element,
                                const ScanOptions& options, KernelLayout layout) {
    Specialization specialization = element.specialization();
    specialization.layout = layout;
    specialization.features |= (options.reverse ? feature::reverse : 0) |
                               (options.in_place ? feature::in_place : 0) |
                               (options.reproducible ? feature::reproducible : 0);
    return {TileJob::scan,
            element,
            specialization,
            tiles_for(factory.tuning(), element, options, layout),
            options.algorithm,
            options.gpu_count,
            layout == KernelLayout::head_flags};
}

/// Kernels count in 32 bits. No piece is long enough to hold two heads of a longer period.
void set_periodic_heads(TileConstants& constants, std::uint64_t period, std::uint64_t first) {
    constexpr std::uint64_t longest = std::uint64_t{1} << 31;
    const std::uint64_t first_head = std::min((period - first % period) % period, longest - 1);
    constants.period = static_cast<std::uint32_t>(std::min(period, longest));
    constants.phase =
        static_cast<std::uint32_t>((constants.period - first_head) % constants.period);
}

/// Hands a sorted list of resets to one piece after another.
class ResetQueue {
public:
    explicit ResetQueue(Span<std::uint64_t> resets) : next_(resets.begin()), end_(resets.end()) {}

    [[nodiscard]] bool is_next(std::uint64_t index) const {
        return next_ != end_ && *next_ == index;
    }

    /// Moves the resets below `end` into the constants, behind `value_words` words. If they do not
    /// all fit, returns the first that is left: the piece must end there.
    std::uint64_t take(TileConstants& constants, std::uint32_t value_words, std::uint64_t first,
                       std::uint64_t end) {
        std::uint32_t taken = 0;
        for (; next_ != end_ && *next_ < end && value_words + taken < constants.tail.size();
             next_ = std::upper_bound(next_, end_, *next_)) {
            constants.tail[value_words + taken++] = static_cast<std::uint32_t>(*next_ - first);
        }
        constants.flags |= taken << flag::reset_count_shift;
        return next_ != end_ ? std::min(*next_, end) : end;
    }

private:
    const std::uint64_t* next_;
    const std::uint64_t* end_;
};

}  // namespace

ScanPlanner::ScanPlanner(KernelFactory& factory, const Element& element, const ScanOptions& options)
    : device(&factory.device()),
      options_(options),
      element_(element),
      binder_(factory.capabilities()),
      walk_columns_(factory.tuning().walk_columns),
      contiguous_(factory, tile_options(factory, element, options,
                                        static_cast<KernelLayout>(options.layout))) {
    if (options.layout == Layout::tensor_axis) {
        strided_.emplace(factory,
                         tile_options(factory, element, options, KernelLayout::strided_axis));
        column_walk_.emplace(factory, element, options.reverse);
    }
}

std::uint64_t ScanPlanner::max_count() const {
    return options_.gpu_count ? contiguous_.capacity() : max_split_count;
}

std::uint64_t ScanPlanner::scratch_size(std::uint64_t count) const {
    return std::max(contiguous_.scratch_size(count), strided_ ? strided_->scratch_size(count) : 0);
}

Explanation ScanPlanner::explain(std::uint64_t count) const {
    return contiguous_.explain(count);
}

void ScanPlanner::plan(CommandSink& sink, const ScanArguments& arguments) const {
    if (arguments.count == 0 && !is_given(arguments.total)) {
        return;
    }
    const Axis axis =
        strided_ ? *find_axis(arguments.shape, arguments.axis, arguments.count) : Axis{};
    if (axis.inner > 1) {
        plan_strided(sink, arguments, axis);
    } else {
        plan_contiguous(sink, arguments, axis.length);
    }
}

void ScanPlanner::cut(Piece& piece, const ScanArguments& arguments, std::uint64_t first,
                      std::uint64_t count) const {
    piece.input =
        part_of(arguments.input, first * element_.input_bytes(), count * element_.input_bytes());
    piece.output = part_of(arguments.output, first * element_.bytes(), count * element_.bytes());
    piece.extra = part_of(arguments.heads, first * word_bytes, count * word_bytes);
    piece.scratch = arguments.scratch;
    piece.gpu_count = part_of(arguments.gpu_count, 0, word_bytes);
    piece.constants.count = static_cast<std::uint32_t>(count);
    piece.constants.flags |= options_.kind == Kind::exclusive ? flag::exclusive : 0;
}

void ScanPlanner::plan_contiguous(CommandSink& sink, const ScanArguments& arguments,
                                  std::uint64_t period) const {
    const std::uint64_t count = arguments.count;
    ResetQueue resets(arguments.resets);
    std::uint64_t first = 0;
    for (std::uint64_t index = 0;; ++index) {
        Piece piece;
        const bool starts_afresh = resets.is_next(first);
        const std::uint64_t end = resets.take(piece.constants, element_.words, first,
                                              contiguous_.piece_end(first, count));
        cut(piece, arguments, options_.reverse ? count - end : first, end - first);
        set_periodic_heads(piece.constants, period, first);
        piece.link(index, end == count, arguments.initial, arguments.total, element_.bytes());
        // No carry crosses a reset, so a list that is merely long needs no scratch.
        if (starts_afresh) {
            piece.carry_word.reset();
        }
        if (resets.is_next(end)) {
            piece.total_word.reset();
            piece.constants.flags |= flag::reset_at_end;
        }
        contiguous_.record(sink, piece);
        if (end == count) {
            return;
        }
        sink.barrier();
        first = end;
    }
}

void ScanPlanner::plan_strided(CommandSink& sink, const ScanArguments& arguments,
                               const Axis& axis) const {
    const std::uint64_t slab = axis.length * axis.inner;
    const std::uint64_t piece_length = strided_->capacity() / slab * slab;
    for (std::uint64_t first = 0; first < arguments.count; first += piece_length) {
        if (first != 0) {
            sink.barrier();
        }
        Piece piece;
        cut(piece, arguments, first, std::min(piece_length, arguments.count - first));
        TileConstants& constants = piece.constants;
        constants.inner = static_cast<std::uint32_t>(axis.inner);
        constants.period = static_cast<std::uint32_t>(axis.length);
        const std::uint32_t columns = constants.count / constants.period;
        constants.count /= constants.inner;
        const bool suits_walk = constants.inner >= min_walk_inner &&
                                (columns >= walk_columns_ || constants.period <= short_axis);
        if (suits_walk || !strided_->covers_inner(constants.inner)) {
            column_walk_->record(sink, binder_.view(piece.input), binder_.view(piece.output),
                                 constants);
        } else {
            strided_->record(sink, piece);
        }
    }
}

}  // namespace upsweep::internal
