#include "elements/elements.hpp"
#include "elements/view.hpp"
#include "files/formats.hpp"
#include "files/output.hpp"
#include "pieces/offsets.hpp"
#include "pieces/whole.hpp"

namespace upsweep::cli {
namespace {

std::string_view remedy_for(const SortRequest& request) {
    if (request.axis) {
        return "sort fewer rows at a time";
    }
    if (request.offsets) {
        return "sort fewer segments at a time";
    }
    return request.top ? "take the top of each part, and then of those"
                       : "sort parts and merge them";
}

/// A sort, or the first k of one.
class Ordering {
public:
    explicit Ordering(const SortRequest& request)
        : request_(&request),
          outputs_(request.output, {request.payload_output, request.indices}),
          keys_(open_input(request.input)),
          type_(key_type(keys_, "sort")),
          payload_(request.payload ? std::optional(open_npy(*request.payload)) : std::nullopt),
          job_(request) {
        if (!keys_.has_shape()) {
            require_fit(keys_, job_.create<Sort>(SortOptions{.type = type_}).max_count(),
                        remedy_for(request));
        }
        const Shape& shape = keys_.shape();
        if (request.axis && index_of_axis(shape, *request.axis) + 1 != shape.size()) {
            throw Failure(
                "axis: a sort takes only the last, not {}; move it there with numpy.moveaxis",
                *request.axis);
        }
        if (payload_) {
            row_ = row_for_each(keys_, *payload_);
        }
    }

    void sort() {
        const std::uint64_t count = product(keys_.shape());
        std::optional<Offsets> offsets;
        SortOptions options = sort_options();
        options.layout = request_->axis ? Layout::tensor_axis : Layout::flat;
        if (request_->offsets) {
            offsets.emplace(*request_->offsets, count);
            options.layout = Layout::segments;
        }
        const auto operation = job_.create<Sort>(options);
        auto arguments = common_arguments<SortArguments>(operation.max_count());
        arguments.output = arguments.input;
        arguments.payload_output = arguments.payload_input;
        arguments.indices = job_.allocate(request_->indices ? count * word_bytes : 0);
        arguments.segments = offsets ? offsets->upload(job_) : Segments{};
        job_.supply(operation, arguments);
        if (offsets || request_->gpu_count) {
            mark_as_no_index(arguments.indices);
        }
        complete(operation, arguments, keys_.shape(), payload_ ? payload_->shape() : Shape{});
    }

    void take_top(std::uint64_t k) {
        Shape shape = request_->axis ? keys_.shape() : Shape{product(keys_.shape())};
        if (k > shape.back()) {
            throw Failure("--top: {} is more than the {} keys to choose from", k, shape.back());
        }
        shape.back() = k;
        const std::uint64_t count = product(shape);
        const SortOptions order = sort_options();
        const auto operation = job_.create<TopK>(
            TopKOptions{order.type, order.payload_words, order.descending, order.indices});
        auto arguments = common_arguments<TopKArguments>(operation.max_count());
        arguments.k = k;
        arguments.output = job_.allocate(count * keys_.type().bytes());
        arguments.payload_output = job_.allocate(count * row_.bytes);
        arguments.indices = job_.allocate(request_->indices ? count * word_bytes : 0);
        job_.supply(operation, arguments);
        complete(operation, arguments, shape, joined(shape, row_.shape));
    }

private:
    [[nodiscard]] SortOptions sort_options() const {
        SortOptions options = request_->options;
        options.type = type_;
        options.payload_words = payload_ ? words_in(row_, *payload_) : 0;
        options.indices = request_->indices.has_value();
        return options;
    }

    template <typename Arguments>
    Arguments common_arguments(std::uint64_t max_count) {
        require_fit(keys_, max_count, remedy_for(*request_));
        Arguments arguments{.count = product(keys_.shape()), .bits = request_->bits};
        arguments.input = job_.allocate(arguments.count * keys_.type().bytes());
        arguments.payload_input = job_.allocate(arguments.count * row_.bytes);
        if (request_->axis) {
            arguments.shape = keys_.shape();
        }
        return arguments;
    }

    /// For the keys that are left where they are.
    void mark_as_no_index(const Range& indices) {
        job_.upload(indices, Bytes(indices.size, '\xFF'));
    }

    template <typename Operation, typename Arguments>
    void complete(const Operation& operation, const Arguments& arguments, const Shape& shape,
                  const Shape& payload_shape) {
        upload_whole(job_, keys_, arguments.input);
        if (payload_) {
            upload_whole(job_, *payload_, arguments.payload_input);
        }
        job_.run(operation, arguments, 0);
        download_whole(job_, arguments.output, product(shape),
                       outputs_.begin_result(keys_.source(), {keys_.type(), shape}));
        if (payload_) {
            download_whole(job_, arguments.payload_output, product(payload_shape),
                           outputs_.begin_further(*request_->payload_output,
                                                  {payload_->type(), payload_shape}));
        }
        if (request_->indices) {
            download_whole(job_, arguments.indices, product(shape),
                           outputs_.begin_further(*request_->indices, {Type::u32, shape}));
        }
        outputs_.commit();
    }

    const SortRequest* request_;
    Outputs outputs_;
    Input keys_;
    Type type_;
    std::optional<Input> payload_;
    Row row_;
    Job job_;
};

}  // namespace

void run(const SortRequest& request) {
    Ordering ordering(request);
    if (request.top) {
        ordering.take_top(*request.top);
    } else {
        ordering.sort();
    }
}

}  // namespace upsweep::cli
