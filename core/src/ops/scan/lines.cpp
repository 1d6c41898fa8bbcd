#include "ops/scan/lines.hpp"

#include <algorithm>

#include "ops/fold.hpp"

namespace upsweep::internal {
namespace {

/// The scratch has carries for one line in this many elements.
constexpr std::uint32_t elements_for_a_carry = 512;
/// Each of the two sets of carries takes at most this part of the scratch's binding.
constexpr std::uint32_t carry_sets_in_binding = 32;

using Quad = std::array<std::uint32_t, quad_words>;

Quad extents_of(const Box& box) {
    Quad quad = {};
    std::transform(box.others.begin(), box.others.end(), quad.begin(),
                   [](const Dimension& one) { return static_cast<std::uint32_t>(one.extent); });
    return quad;
}

Quad steps_of(const Box& box, Measure measure, const Stored& element) {
    Quad quad = {};
    std::transform(box.others.begin(), box.others.end(), quad.begin(), [&](const Dimension& one) {
        return static_cast<std::uint32_t>(one.stride.*measure / element.unit_bytes());
    });
    return quad;
}

enum class Order { as_input, as_output, longest_inside };

void reorder(View& view, Order order) {
    view.sort_by(order == Order::as_output ? &Distance::output : &Distance::input);
    if (order == Order::longest_inside) {
        view.move_longest_inside(quad_words);
    }
}

BoxRules scan_rules(const Capabilities& limits, const TileJob& job, const TilePlanner& tiles) {
    BoxRules rules(limits, job.element);
    rules.joins_lines = job.parameters.whole_view;
    rules.reverse = job.parameters.reverse;
    rules.elements = tiles.capacity();
    // The kernel for a whole view takes its elements as lines of one.
    rules.lines =
        rules.joins_lines
            ? tiles.line_set_capacity()
            : std::min<std::uint64_t>(binding_capacity(limits, job.element.words),
                                      std::uint64_t{limits.max_workgroups} * limits.max_workgroups);
    return rules;
}

}  // namespace

/// One order of a call's lines, and the rules for its boxes.
struct LineScan::Cut {
    View view;
    BoxRules rules;
    bool has_neighbours = false;

    [[nodiscard]] Boxes boxes() const { return {view, rules}; }
};

LineScan::LineScan(KernelFactory& factory, const TileJob& job, const ScanOptions& options,
                   const PathChoice& choice)
    : options_(options),
      element_(job.element),
      is_one_workgroup_(choice.path == Path::one_workgroup),
      max_carries_(binding_capacity(factory.limits(), element_.words) / carry_sets_in_binding),
      tiles_(factory, job, choice),
      rules_(scan_rules(factory.limits(), job, tiles_)),
      piece_limit_(factory.limits(), element_,
                   std::min<std::uint64_t>(tiles_.line_set_capacity(), rules_.lines)) {
    if (!is_one_workgroup_ && !job.parameters.whole_view) {
        walk_.emplace(factory, job);
    }
    if (!is_one_workgroup_ && (options.line_carries || job.parameters.whole_view)) {
        copier_.emplace(factory, false);
    }
}

std::uint32_t LineScan::carried_lines(std::uint64_t count) const {
    const auto lines = static_cast<std::uint32_t>(
        std::min<std::uint64_t>(count / elements_for_a_carry, max_carries_));
    return options_.layout == Layout::flat ? 1 : std::max(lines, usual_band_columns);
}

std::uint32_t LineScan::first_carry_word(std::uint64_t count) const {
    return static_cast<std::uint32_t>(tiles_.scratch_size(count) / word_bytes);
}

std::uint64_t LineScan::scratch_size(std::uint64_t count) const {
    const std::uint64_t for_tiles = tiles_.scratch_size(count);
    // With strides, any two elements may lie too far apart for one binding.
    const bool may_carry =
        count > (options_.strided ? 1 : tiles_.line_set_capacity()) || (copier_ && for_tiles != 0);
    return may_carry ? scratch_bytes_for(first_carry_word(count) +
                                         std::uint64_t{2} * carried_lines(count) * element_.words)
                     : for_tiles;
}

Result<void> LineScan::check(const ScanArguments& arguments, const View& view) const {
    if (!options_.strided) {
        return {};
    }
    return piece_limit_.check(cut_of(arguments, view).boxes().size(), arguments.count,
                              view.reach());
}

void LineScan::plan(CommandSink& sink, const ScanArguments& arguments, const View& view) const {
    const Cut cut = cut_of(arguments, view);
    const Boxes boxes = cut.boxes();
    for (std::uint64_t number = 0; number < boxes.size(); ++number) {
        const Box box = boxes[number];
        Extent extent = {static_cast<std::uint32_t>(box.lines)};
        if (!rules_.joins_lines) {
            extent.output_element = element_.output;
            extent.count = static_cast<std::uint32_t>(box.along.extent);
            extent.lines = static_cast<std::uint32_t>(box.lines);
            extent.neighbours =
                cut.has_neighbours ? static_cast<std::uint32_t>(box.others[0].extent) : 1;
        }
        record(sink, arguments, box, extent);
    }
}

std::uint64_t LineScan::longest_line_part(const View& view) const {
    const std::uint64_t neighbours = view.neighbours();
    const Distance across = neighbours > 1 ? view.others[0].reach() : Distance{};
    const bool fits = (view.along.reach() + across).is_within(rules_.reach);
    // The other half of a binding is for the box's other dimensions.
    const Distance half = {rules_.reach.input / 2, rules_.reach.output / 2};
    const std::uint64_t band =
        is_one_workgroup_ ? std::min<std::uint64_t>(neighbours, usual_band_columns) : 1;
    return std::clamp<std::uint64_t>(fits ? view.along.extent : view.along.most_within(half), 1,
                                     std::max<std::uint64_t>(tiles_.line_set_capacity() / band, 1));
}

void LineScan::fit(Cut& cut, std::uint64_t count) const {
    View& view = cut.view;
    cut.has_neighbours = view.neighbours() > 1;
    cut.rules.length = longest_line_part(view);
    cut.rules.carried_lines = carried_lines(count);
    if (view.others.size() > cut.rules.dimensions && element_.words <= UPSWEEP_LINE_RADIX_WORDS) {
        const Distance& first = view.others[0].stride;
        const Distance& second = view.others[1].stride;
        const Reversal reversal = {second.input < first.input, second.output < first.output};
        Fold(view, 0, reversal, cut.rules.beside(view.along, *cut.rules.length)).apply(view, 0);
    }
}

LineScan::Cut LineScan::cut_of(const ScanArguments& arguments, const View& view) const {
    Cut best = {view, rules_};
    fit(best, arguments.count);
    // The lines' own initial values and totals lie in C order.
    const bool has_line_values =
        std::holds_alternative<Range>(arguments.initial) || is_given(arguments.total);
    if (rules_.joins_lines || has_line_values || !options_.strided || best.boxes().size() <= 1) {
        return best;
    }
    for (const Order order : {Order::as_input, Order::as_output, Order::longest_inside}) {
        Cut cut = {view, rules_};
        cut.rules.keeps_order = false;
        reorder(cut.view, order);
        fit(cut, arguments.count);
        // An order that saves little is not worth loads that may coalesce less.
        if (cut.boxes().size() <= best.boxes().size() / 2) {
            best = cut;
        }
    }
    return best;
}

LinesConstants LineScan::constants_of(const Box& box, const Extent& extent) const {
    LinesConstants constants;
    constants.line_length = extent.count;
    constants.input_step =
        static_cast<std::uint32_t>(box.along.stride.input / element_.input.unit_bytes());
    constants.output_step =
        static_cast<std::uint32_t>(box.along.stride.output / element_.output.unit_bytes());
    constants.extents = extents_of(box);
    constants.input_steps = steps_of(box, &Distance::input, element_.input);
    constants.output_steps = steps_of(box, &Distance::output, element_.output);
    constants.input_radices = box.others[0].input_radices;
    constants.output_radices = box.others[0].output_radices;
    return constants;
}

Buffers LineScan::buffers_of(const ScanArguments& arguments, const Box& box,
                             const Extent& extent) const {
    Buffers buffers;
    if (extent.count != 0) {
        buffers[input_binding] =
            part_of(arguments.input, box.start.input, box.reach.input + element_.input.bytes);
        buffers[output_binding] =
            part_of(arguments.output, box.start.output, box.reach.output + element_.output.bytes);
    }
    buffers[scratch_binding] = arguments.scratch;
    const std::uint64_t first_line = rules_.joins_lines ? 0 : box.first_line;
    const auto of_lines = [&](const Range& range) {
        return part_of(range, first_line * element_.bytes(), extent.lines * element_.bytes());
    };
    const Range* given = std::get_if<Range>(&arguments.initial);
    buffers[initial_binding] = box.number == 0 && given != nullptr ? of_lines(*given) : Range{};
    buffers[total_binding] = box.is_last ? of_lines(arguments.total) : Range{};
    return buffers;
}

void LineScan::record(CommandSink& sink, const ScanArguments& arguments, const Box& box,
                      Extent extent) const {
    Piece piece;
    piece.takes_carry = piece.leaves_carry = true;
    piece.counted_through = extent.count;
    piece.buffers = buffers_of(arguments, box, extent);
    Buffers& buffers = piece.buffers;
    const Range initial = buffers[initial_binding];
    const Range total = buffers[total_binding];

    const std::uint32_t carry_words = carried_lines(arguments.count) * element_.words;
    extent.needs_one_workgroup =
        (is_given(initial) || is_given(total)) && extent.lines > carried_lines(arguments.count);
    const ColumnWalk* walk = walk_ && walk_->suits(extent) ? &*walk_ : nullptr;
    const Route route = tiles_.route(extent);

    // A kernel with a scratch has no slots for the caller's initial values and totals, and tiles
    // may read the former after the latter are written. So both are copied through the carries.
    LinesConstants constants = constants_of(box, extent);
    const bool carries_in_scratch = walk == nullptr && route.kernel->shares_slot(total_binding);
    const Copier* copier = carries_in_scratch && copier_ ? &*copier_ : nullptr;
    const auto use_carry = [&](Binding binding, std::uint64_t number, std::uint32_t& start) {
        const std::uint32_t first =
            first_carry_word(arguments.count) + (number % 2 == 0 ? 0 : carry_words);
        const std::uint32_t words = extent.lines * element_.words;
        start = carries_in_scratch ? first : 0;
        buffers[binding] = scratch_words(arguments.scratch, first - start, start + words);
        return scratch_words(arguments.scratch, first, words);
    };
    if (box.number != 0) {
        use_carry(initial_binding, box.number, constants.initial_start);
    } else if (copier != nullptr && is_given(initial)) {
        copier->record(sink, initial, use_carry(initial_binding, 0, constants.initial_start), 1);
    }
    const bool copies_total = copier != nullptr && is_given(total);
    const Range carry = !box.is_last || copies_total
                            ? use_carry(total_binding, box.number + 1, constants.total_start)
                            : Range{};
    constants.initial_from = piece.initial_from(arguments.initial, constants.initial.data());
    constants.total_is = is_given(buffers[total_binding]) ? TotalIs::combined : TotalIs::unwanted;

    if (walk != nullptr) {
        walk->record(sink, buffers, constants, extent.lines);
        return;
    }
    const Grid& grid = route.grid;
    constants.line_sets = grid.line_sets;
    constants.tiles = grid.tiles;
    constants.tile_shape =
        grid.band_columns | grid.column_threads << column_threads_shift | grid.bands << bands_shift;
    tiles_.record(sink, route, piece, constants);
    if (copies_total) {
        copier->record(sink, carry, total, 1);
    }
}

}  // namespace upsweep::internal
