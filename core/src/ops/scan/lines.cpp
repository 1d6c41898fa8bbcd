#include "ops/scan/lines.hpp"

#include <algorithm>

namespace upsweep::internal {
namespace {

/// The scratch has carries for one line in this many elements.
constexpr std::uint32_t elements_for_a_carry = 512;
/// They share a binding with the rest of the scratch, and each set takes at most this part of it.
constexpr std::uint32_t carry_sets_in_binding = 32;

std::uint64_t reach_in_binding(const Capabilities& limits, const Stored& element) {
    return (elements_in_binding(limits, element.bytes) - std::uint64_t{1}) * element.bytes;
}

}  // namespace

/// Each box is scanned in `stretches`, of which all but the last have the `longest` length.
struct LineScan::Cut {
    Boxes boxes;
    std::uint64_t longest = 1;
    std::uint64_t stretches = 1;
    bool has_neighbours = false;

    [[nodiscard]] std::uint64_t pieces() const { return boxes.size() * stretches; }
};

/// What one dispatch scans.
struct LineScan::Stretch {
    Box box;
    Dimension along;
    Extent extent;
    /// Of the call's first line that it has.
    std::uint64_t first_line;
    /// Its place among the stretches that hand each other carries.
    std::uint64_t number;
    bool is_last;
};

LineScan::LineScan(KernelFactory& factory, const TileJob& job, const ScanOptions& options,
                   const PathChoice& choice)
    : options_(options),
      element_(job.element),
      is_serial_(choice.path == Path::one_workgroup),
      binding_reach_{reach_in_binding(factory.limits(), element_.input),
                     reach_in_binding(factory.limits(), element_.output)},
      max_lines_(std::min<std::uint64_t>(
          binding_capacity(factory.limits(), element_.words),
          std::uint64_t{factory.limits().max_workgroups} * factory.limits().max_workgroups)),
      max_carries_(binding_capacity(factory.limits(), element_.words) / carry_sets_in_binding),
      tiles_(factory, job, choice),
      piece_limit_(factory.limits(), element_,
                   std::min<std::uint64_t>(tiles_.chain_capacity(),
                                           job.parameters.whole_view ? UINT64_MAX : max_lines_)) {
    if (!is_serial_ && !job.parameters.whole_view) {
        walk_.emplace(factory, job);
    }
    if (!is_serial_ && (options.line_carries || job.parameters.whole_view)) {
        copier_.emplace(factory, false);
    }
}

std::uint32_t LineScan::carried_lines(std::uint64_t count) const {
    const auto lines = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(count / elements_for_a_carry, max_carries_));
    return options_.layout == Layout::flat ? 1 : std::max(lines, max_band_columns);
}

std::uint32_t LineScan::first_carry_word(std::uint64_t count) const {
    return static_cast<std::uint32_t>(tiles_.scratch_size(count) / word_bytes);
}

std::uint64_t LineScan::scratch_size(std::uint64_t count) const {
    const std::uint64_t for_tiles = tiles_.scratch_size(count);
    // With strides, any two elements may lie too far apart for one binding.
    const bool may_carry =
        count > (options_.strided ? 1 : tiles_.chain_capacity()) || (copier_ && for_tiles != 0);
    return may_carry ? scratch_bytes_for(first_carry_word(count) +
                                         std::uint64_t{2} * carried_lines(count) * element_.words)
                     : for_tiles;
}

Result<void> LineScan::check(const ScanArguments& arguments, const View& view) const {
    if (!options_.strided) {
        return {};
    }
    const Reach reach = Reach::of(view);
    return piece_limit_.check(cut_of(arguments, view).pieces(), arguments.count,
                              std::max(reach.input, reach.output));
}

void LineScan::plan(CommandSink& sink, const ScanArguments& arguments, const View& view) const {
    if (options_.layout == Layout::flat) {
        plan_whole_view(sink, arguments, view);
    } else {
        plan_lines(sink, arguments, view);
    }
}

std::uint64_t LineScan::longest_stretch(const View& view) const {
    const std::uint64_t neighbours = view.neighbours();
    const Reach slab =
        Reach::of(view.along, view.along.extent) + Reach::of(view.others[0], neighbours);
    const bool fits = slab.input <= binding_reach_.input && slab.output <= binding_reach_.output;
    // The other half of a binding is for the box.
    const Reach half = binding_reach_.half();
    const std::uint64_t band =
        is_serial_ ? std::min<std::uint64_t>(neighbours, max_band_columns) : 1;
    return std::clamp<std::uint64_t>(fits ? view.along.extent : half.most_of(view.along), 1,
                                     std::max<std::uint64_t>(tiles_.chain_capacity() / band, 1));
}

LineScan::Cut LineScan::cut_lines(const View& view, std::uint64_t count, bool keeps_order) const {
    const std::uint64_t length = view.along.extent;
    const std::uint64_t longest = longest_stretch(view);
    const std::uint64_t most_lines =
        std::min({max_lines_, tiles_.capacity() / longest,
                  longest < length ? carried_lines(count) : UINT64_MAX});
    const BoxRoom room = {binding_reach_ - Reach::of(view.along, longest), most_lines, keeps_order,
                          element_.words <= line_radices_word};
    return {Boxes(view, room), longest, std::max<std::uint64_t>(divide_up(length, longest), 1),
            view.neighbours() > 1};
}

LineScan::Cut LineScan::cut_of(const ScanArguments& arguments, const View& view) const {
    if (options_.layout == Layout::flat) {
        return {Boxes(view, {binding_reach_, tiles_.chain_capacity(), true,
                             element_.words <= line_radices_word})};
    }
    Cut best = cut_lines(view, arguments.count, true);
    // The lines' own initial values and totals lie in C order.
    const bool has_ends =
        std::holds_alternative<Range>(arguments.initial) || is_given(arguments.total);
    if (has_ends || !options_.strided || best.pieces() <= 1) {
        return best;
    }
    for (const View& reordered :
         {view.sorted_by(&Dimension::input_stride), view.sorted_by(&Dimension::output_stride),
          view.with_longest_inside(quad_words)}) {
        // An order that saves little is not worth loads that may coalesce less.
        if (const Cut cut = cut_lines(reordered, arguments.count, false);
            cut.pieces() <= best.pieces() / 2) {
            best = cut;
        }
    }
    return best;
}

void LineScan::plan_lines(CommandSink& sink, const ScanArguments& arguments,
                          const View& view) const {
    const std::uint64_t length = view.along.extent;
    const auto [boxes, longest, stretches, has_neighbours] = cut_of(arguments, view);
    for (std::uint64_t step = 0; step < boxes.size() * stretches; ++step) {
        const std::uint64_t number = step % stretches;
        Dimension along = view.along;
        along.extent = std::min(longest, length - number * longest);
        const std::uint64_t first =
            options_.reverse ? length - number * longest - along.extent : number * longest;
        Box box = boxes[step / stretches];
        box.start = box.start + Reach::of(along, first + 1);
        Extent extent;
        extent.count = static_cast<std::uint32_t>(along.extent);
        extent.lines = static_cast<std::uint32_t>(box.lines);
        extent.neighbours = has_neighbours ? box.extents()[0] : 1;
        record(sink, arguments, {box, along, extent, box.first, number, number + 1 == stretches});
    }
}

void LineScan::plan_whole_view(CommandSink& sink, const ScanArguments& arguments,
                               const View& view) const {
    const Boxes boxes = cut_of(arguments, view).boxes;
    const std::uint64_t stretches = std::max<std::uint64_t>(boxes.size(), 1);
    for (std::uint64_t number = 0; number < stretches; ++number) {
        const Box box = boxes[options_.reverse ? stretches - 1 - number : number];
        const Extent extent = {view.lines == 0 ? 0 : static_cast<std::uint32_t>(box.lines)};
        record(sink, arguments, {box, {}, extent, 0, number, number + 1 == stretches});
    }
}

LinesConstants LineScan::constants_of(const Stretch& stretch) const {
    LinesConstants constants;
    constants.line_length = stretch.extent.count;
    constants.input_step =
        static_cast<std::uint32_t>(stretch.along.input_stride / element_.input.item_bytes());
    constants.output_step =
        static_cast<std::uint32_t>(stretch.along.output_stride / element_.output.item_bytes());
    constants.extents = stretch.box.extents();
    constants.input_steps = stretch.box.steps(&Dimension::input_stride, element_.input);
    constants.output_steps = stretch.box.steps(&Dimension::output_stride, element_.output);
    constants.initial_and_radices[line_radices_word] = stretch.box.input_radices;
    constants.initial_and_radices[line_radices_word + 1] = stretch.box.output_radices;
    return constants;
}

Buffers LineScan::buffers_of(const ScanArguments& arguments, const Stretch& stretch) const {
    Buffers buffers;
    if (stretch.extent.count != 0) {
        const Reach& start = stretch.box.start;
        const Reach reach = stretch.box.reach + Reach::of(stretch.along, stretch.along.extent);
        buffers[input_role] =
            part_of(arguments.input, start.input, reach.input + element_.input.bytes);
        buffers[output_role] =
            part_of(arguments.output, start.output, reach.output + element_.output.bytes);
    }
    buffers[scratch_role] = arguments.scratch;
    const auto of_lines = [&](const Range& range) {
        return part_of(range, stretch.first_line * element_.bytes(),
                       stretch.extent.lines * element_.bytes());
    };
    const Range* given = std::get_if<Range>(&arguments.initial);
    buffers[initial_role] = stretch.number == 0 && given != nullptr ? of_lines(*given) : Range{};
    buffers[total_role] = stretch.is_last ? of_lines(arguments.total) : Range{};
    return buffers;
}

void LineScan::record(CommandSink& sink, const ScanArguments& arguments, Stretch stretch) const {
    Extent& extent = stretch.extent;
    Piece piece;
    piece.takes_carry = piece.leaves_carry = true;
    piece.counted_through = extent.count;
    piece.buffers = buffers_of(arguments, stretch);
    Buffers& buffers = piece.buffers;
    const Range initial = buffers[initial_role];
    const Range total = buffers[total_role];

    const std::uint32_t carry_words = carried_lines(arguments.count) * element_.words;
    extent.must_be_serial =
        (is_given(initial) || is_given(total)) && extent.lines > carried_lines(arguments.count);
    const ColumnWalk* walk = walk_ && walk_->suits(extent) ? &*walk_ : nullptr;
    const Route route = tiles_.route(extent);

    // Beside a scratch, a kernel has no binding for the caller's ends, and tiles may read the
    // initial values after the totals are written. So those pass through the carries too.
    LinesConstants constants = constants_of(stretch);
    const bool ends_in_scratch = walk == nullptr && route.kernel->has_joined(total_role);
    const Copier* copier = ends_in_scratch && copier_ ? &*copier_ : nullptr;
    const auto use_carry = [&](Role role, std::uint64_t number, std::uint32_t& start) {
        const std::uint32_t first =
            first_carry_word(arguments.count) + (number % 2 == 0 ? 0 : carry_words);
        const std::uint32_t words = extent.lines * element_.words;
        start = ends_in_scratch ? first : 0;
        buffers[role] = scratch_words(arguments.scratch, first - start, start + words);
        return scratch_words(arguments.scratch, first, words);
    };
    if (stretch.number != 0) {
        use_carry(initial_role, stretch.number, constants.initial_start);
    } else if (copier != nullptr && is_given(initial)) {
        copier->record(sink, initial, use_carry(initial_role, 0, constants.initial_start), 1);
    }
    const bool copies_total = copier != nullptr && is_given(total);
    const Range carry = !stretch.is_last || copies_total
                            ? use_carry(total_role, stretch.number + 1, constants.total_start)
                            : Range{};
    constants.initial_from =
        piece.initial_from(arguments.initial, constants.initial_and_radices.data());
    constants.total_is = is_given(buffers[total_role]) ? TotalIs::combined : TotalIs::unwanted;

    if (walk != nullptr) {
        walk->record(sink, buffers, constants, extent.lines);
        return;
    }
    constants.column_bits = route.grid.column_bits;
    constants.band_bits = route.grid.band_bits;
    constants.inner_columns = options_.layout == Layout::flat ? 1
                              : extent.neighbours > 1         ? route.grid.group_columns
                                                              : constants.extents[0];
    tiles_.record(sink, route, piece, constants);
    if (copies_total) {
        copier->record(sink, carry, total, 1);
    }
}

}  // namespace upsweep::internal
