#include <algorithm>

#include "elements.hpp"
#include "formats.hpp"
#include "job.hpp"
#include "output.hpp"
#include "pieces.hpp"

namespace upsweep::cli {
namespace {

/// An array as slabs that are scanned apart, each of `length` x `inner` elements.
struct Slab {
    std::uint64_t length = 1;
    std::uint64_t inner = 1;

    [[nodiscard]] std::uint64_t elements() const { return length * inner; }
};

Slab slab_of(const Shape& shape, std::int32_t axis) {
    const std::ptrdiff_t rank = std::ssize(shape);
    if (axis < -rank || axis >= rank) {
        throw Failure("axis: {} is outside a shape of rank {}", axis, rank);
    }
    const auto axes = std::span(shape).subspan(axis < 0 ? axis + rank : axis);
    return product(shape) == 0 || axes[0] == 1 ? Slab{} : Slab{axes[0], product(axes.subspan(1))};
}

struct ScanPlan {
    Layout layout = Layout::flat;
    Cut cut;
    /// With `Layout::tensor_axis`.
    Slab slab = {};
};

/// A piece of a tensor is whole slabs. A line that is longer than a piece is a flat scan.
ScanPlan plan_of(const ScanRequest& request, const Elements& elements) {
    Cut cut{.items = elements.items, .length = piece_length(elements.result_bytes)};
    if (request.heads || request.resets) {
        return {request.heads ? Layout::head_flags : Layout::reset_list, cut};
    }
    if (request.axis) {
        const Slab slab = slab_of(*elements.shape, *request.axis);
        if (slab.inner > 1 || slab.length <= cut.length) {
            cut.length = std::max<std::uint64_t>(cut.length / slab.elements(), 1) * slab.elements();
            return {Layout::tensor_axis, cut, slab};
        }
        cut.line = slab.length;
    }
    cut.backward = request.reverse;
    return {Layout::flat, cut};
}

ScanOptions options_of(const ScanRequest& request, const Elements& elements, Layout layout) {
    return {.type = elements.type,
            .kind = request.exclusive ? Kind::exclusive : Kind::inclusive,
            .op = elements.op,
            .custom = elements.custom.compiled.get(),
            .layout = layout,
            .reverse = request.reverse,
            .in_place = request.in_place,
            .reproducible = request.reproducible,
            .algorithm = request.device.algorithm};
}

/// Unless one side is flat, another shape of the same size is a mistake, such as a transpose.
bool line_up(Shape first, Shape second) {
    std::erase(first, 1);
    std::erase(second, 1);
    return first == second || first.size() <= 1 || second.size() <= 1;
}

Input open_heads(const path& file, const Shape& elements) {
    Input heads = open_flags(file);
    if (product(heads.shape()) != product(elements)) {
        throw Failure("{}: {} head flags for {} elements", heads.name(), product(heads.shape()),
                      product(elements));
    }
    if (!line_up(elements, heads.shape())) {
        throw Failure("{}: head flags of shape {} for elements of shape {}", heads.name(),
                      text_of(heads.shape()), text_of(elements));
    }
    return heads;
}

using Resets = std::vector<std::uint64_t>;

void check_resets(const Resets& resets, const Input& input, const Elements& elements) {
    const auto unsorted = std::is_sorted_until(resets.begin(), resets.end());
    if (unsorted != resets.end()) {
        throw Failure("resets: are not sorted: {} follows {}", *unsorted, *(unsorted - 1));
    }
    if (resets.empty() || !input.has_shape()) {
        return;
    }
    if (const std::uint64_t count = product(input.shape()) / elements.items;
        resets.back() > count) {
        throw Failure("resets: {} is past the count, {}", resets.back(), count);
    }
}

/// A reset between two pieces is in both, which does no harm.
Resets resets_in(const Resets& resets, const Piece& piece) {
    Resets own(std::lower_bound(resets.begin(), resets.end(), piece.first),
               std::upper_bound(resets.begin(), resets.end(), piece.first + piece.count));
    for (std::uint64_t& index : own) {
        index -= piece.first;
    }
    return own;
}

/// The library checks a shape before the buffers, which therefore need not exist yet.
void check_slab(const Scan& scan, const Input& input, Slab slab) {
    const Shape shape = {slab.length, slab.inner};
    const Result<void> status = scan.check({.count = slab.elements(), .shape = shape});
    if (!status && status.error().code == ErrorCode::too_large) {
        throw Failure(
            "{}: {}; it must fit at once, so move the axis to the end with numpy.moveaxis, where "
            "it may have any length",
            input.name(), status.error().message);
    }
}

ScanArguments allocate_for(Job& job, const ScanRequest& request, const Elements& elements,
                           Layout layout, std::uint64_t count) {
    ScanArguments arguments{.input = job.allocate(count * elements.input_bytes), .count = count};
    arguments.output =
        request.in_place ? arguments.input : job.allocate(count * elements.result_bytes);
    arguments.total = job.allocate(layout == Layout::tensor_axis ? 0 : elements.result_bytes);
    arguments.heads = job.allocate(request.heads ? count * u32_item.bytes : 0);
    return arguments;
}

/// What a GPU count leaves unwritten holds the input, or zeros if the results are wider.
void fill_output(Job& job, const Range& output, const Elements& elements, const Piece& piece) {
    if (elements.result_bytes == elements.input_bytes) {
        job.upload(output, piece.bytes);
    } else {
        job.upload(output, Bytes(piece.count * elements.result_bytes));
    }
}

}  // namespace

void run(const ScanRequest& request) {
    Outputs outputs(request.output, {request.total});
    Input input = open_operands(request.input, request.combine);
    if (!input.has_shape() && (request.heads || request.axis)) {
        input.spool();
    }
    const Elements elements = elements_of(input, request.combine);
    std::optional<Input> heads;
    if (request.heads) {
        heads = open_heads(*request.heads, *elements.shape);
    }
    const Resets resets = request.resets.value_or(Resets{});
    check_resets(resets, input, elements);
    ScanPlan plan = plan_of(request, elements);

    Job job(request);
    const auto scan = job.create<Scan>(options_of(request, elements, plan.layout));
    if (plan.slab.inner > 1) {
        check_slab(scan, input, plan.slab);
    }
    ScanArguments buffers =
        allocate_for(job, request, elements, plan.layout, plan.cut.longest(input));
    job.supply(scan, buffers);
    job.warn_of_loop_cap(elements.custom);

    ArrayWriter result = outputs.begin_result(
        input.source(), {input.type(), elements.shape, elements.result_row, !plan.cut.backward});
    plan.cut.shows_progress = !result.is_on_screen();
    for_each_piece(input, plan.cut, [&](const Piece& piece) {
        const Resets own_resets = resets_in(resets, piece);
        const Shape shape = {piece.count / plan.slab.elements(), plan.slab.length, plan.slab.inner};
        ScanArguments arguments = buffers;
        arguments.count = piece.count;
        arguments.resets = own_resets;
        if (plan.layout == Layout::tensor_axis) {
            arguments.shape = shape;
            arguments.axis = 1;
        } else {
            arguments.initial = piece.continues ? Initial(arguments.total) : elements.initial;
        }
        job.upload(arguments.input, piece.bytes);
        if (heads) {
            job.upload(arguments.heads, read_flags(*heads, piece.first, piece.count));
        }
        if (request.gpu_count) {
            fill_output(job, arguments.output, elements, piece);
        }
        job.run(scan, arguments, piece.first);
        result.write(piece.first,
                     job.download(arguments.output, piece.count * elements.result_bytes));
    });
    check_resets(resets, input, elements);
    result.finish();
    if (heads) {
        heads->close();
    }
    if (request.total) {
        ArrayWriter total =
            outputs.begin_further(*request.total, {input.type(), Shape{}, elements.result_row});
        total.write(0, job.download(buffers.total, elements.result_bytes));
        total.finish();
    }
    outputs.commit();
}

}  // namespace upsweep::cli
