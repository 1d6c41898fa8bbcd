#include "pieces/traversal.hpp"

#include <algorithm>

#include "elements/view.hpp"
#include "pieces/whole.hpp"

namespace upsweep::cli {

Traversal::Traversal(Input& input, const Elements& elements, Layout layout, std::int32_t axis,
                     bool reverse)
    : input_(&input),
      elements_(&elements),
      layout_(layout),
      axis_(layout == Layout::tensor_axis ? std::optional(axis) : std::nullopt),
      whole_(layout == Layout::segments || !elements.strides.empty() ||
             (axis_ && product(*elements.shape) == 0)),
      cut_{.items = elements.items, .length = piece_length(elements.result_bytes())} {
    if (axis_) {
        cut_along(index_of_axis(*elements.shape, *axis_));
    }
    cut_.backward = reverse && splits_lines();
}

void Traversal::cut_along(std::size_t axis) {
    const Shape& shape = *elements_->shape;
    line_shape_ = shape;
    line_shape_.erase(line_shape_.begin() + static_cast<std::ptrdiff_t>(axis));
    length_ = shape[axis];
    if (whole_) {
        return;
    }
    row_ = length_ == 1 ? 1 : product(std::span(shape).subspan(axis + 1));
    const std::uint64_t slab = length_ * row_;
    if (slab > cut_.length) {
        cut_.line = slab;
    }
    const std::uint64_t unit = cut_.line ? row_ : slab;
    cut_.length = std::max<std::uint64_t>(cut_.length / unit, 1) * unit;
}

Layout Traversal::layout() const {
    return cut_.line && row_ == 1 ? Layout::flat : layout_;
}

bool Traversal::splits_lines() const {
    if (whole_ || axis_) {
        return cut_.line.has_value();
    }
    return !input_->has_shape() || product(*elements_->shape) > cut_.length;
}

void Traversal::allocate(Job& job, const std::function<void(const Part&, const Range&)>& prepare) {
    const Part longest = whole_ ? whole_part() : part_of({.count = cut_.longest(*input_)});
    const std::uint64_t items = whole_ ? product(input_->shape()) : longest.count * cut_.items;
    try {
        buffer_ = job.allocate(items * input_->type().bytes());
        prepare(longest, buffer_);
    } catch (const SizeFailure& failure) {
        if (std::string_view(failure.what()).starts_with("shape: ")) {
            throw Failure("{}: {}", input_->name(), failure.what());
        }
        if (whole_ && longest.count == 0 && axis_) {
            throw Failure("{}: {}; the results of its {} empty lines must fit at once",
                          input_->name(), failure.what(), longest.lines);
        }
        if (whole_) {
            throw Failure("{}: {}; with --strides or --offsets it must fit at once, so split it",
                          input_->name(), failure.what());
        }
        if (row_ > piece_length(elements_->result_bytes())) {
            throw Failure(
                "{}: {}; the {} elements of the later axes must fit at once, so move the axis to "
                "the end with numpy.moveaxis",
                input_->name(), failure.what(), row_);
        }
        throw;
    }
}

void Traversal::for_each_part(Job& job, bool shows_progress,
                              const std::function<void(const Part&)>& take) {
    if (whole_) {
        upload_whole(job, *input_, buffer_);
        take(whole_part());
        return;
    }
    cut_.shows_progress = shows_progress;
    for_each_piece(*input_, cut_, [&](const Piece& piece) {
        job.upload(buffer_, piece.bytes);
        take(part_of(piece));
    });
}

Part Traversal::whole_part() const {
    const std::uint64_t count = product(*elements_->shape);
    return {.count = count,
            .lines = product(line_shape_),
            .length = axis_ ? length_ : count,
            .shape = axis_ || !elements_->strides.empty() ? *elements_->shape : Shape{},
            .axis = axis_ ? Settable(*axis_) : Settable<std::int32_t>(),
            .strides = elements_->strides};
}

Part Traversal::part_of(const Piece& piece) const {
    Part part{.first = piece.first,
              .count = piece.count,
              .start = piece.first,
              .length = piece.count,
              .continues = piece.continues,
              .ends = piece.ends,
              .bytes = piece.bytes};
    if (!axis_) {
        return part;
    }
    const std::uint64_t slab = length_ * row_;
    const std::uint64_t slabs = cut_.line ? 1 : piece.count / slab;
    part.first_line = piece.first / slab * row_;
    part.lines = slabs * row_;
    part.start = piece.first % slab / row_;
    part.length = piece.count / part.lines;
    part.continues = cut_.line && piece.continues;
    part.ends = !cut_.line || piece.ends;
    if (layout() == Layout::tensor_axis) {
        part.shape = row_ == 1 ? Shape{slabs, part.length} : Shape{slabs, part.length, row_};
        part.axis = 1;
    }
    return part;
}

}  // namespace upsweep::cli
