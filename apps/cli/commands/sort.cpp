#include "elements/elements.hpp"
#include "elements/view.hpp"
#include "files/formats.hpp"
#include "files/output.hpp"
#include "pieces/offsets.hpp"
#include "pieces/whole.hpp"
#include "verify/arguments.hpp"

namespace upsweep::cli {
namespace {

std::string_view remedy_for(const SortRequest& request) {
    if (request.options.layout == Layout::tensor_axis) {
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
          call_(request.call),
          outputs_(request.output, {request.payload_output, request.indices}),
          keys_(open_input(request.input)),
          type_(key_type(keys_, "sort")),
          payload_(request.payload ? std::optional(open_npy(*request.payload)) : std::nullopt),
          job_(request) {
        if (!keys_.has_shape()) {
            require_fit(keys_, job_.create<Sort>(SortOptions{.type = type_}).max_count(),
                        remedy_for(request));
        }
        call_.count = product(keys_.shape());
        if (request.options.layout == Layout::tensor_axis) {
            call_.shape = keys_.shape();
            if (index_of_axis(call_.shape, call_.axis) + 1 != call_.shape.size()) {
                throw Failure(
                    "axis: a sort takes only the last, not {}; move it there with numpy.moveaxis",
                    call_.axis);
            }
        }
        if (payload_) {
            row_ = row_for_each(keys_, *payload_);
        }
    }

    void sort() {
        std::optional<Offsets> offsets;
        if (request_->offsets) {
            offsets.emplace(*request_->offsets, call_.count);
        }
        const SortOptions options = sort_options();
        const auto operation = job_.create<Sort>(options);
        auto arguments = common_arguments<SortArguments>(options, operation.max_count());
        arguments.output = arguments.input;
        arguments.payload_output = arguments.payload_input;
        arguments.indices = job_.allocate(request_->indices ? call_.count * word_bytes : 0);
        arguments.segments = offsets ? offsets->upload(job_) : Segments{};
        job_.supply(operation, arguments);
        if (offsets || call_.gpu_count) {
            mark_as_no_index(arguments.indices);
        }
        complete(operation, arguments, keys_.shape(), payload_ ? payload_->shape() : Shape{});
    }

    void take_top(std::uint64_t k) {
        Shape shape = call_.shape.empty() ? Shape{call_.count} : call_.shape;
        if (k > shape.back()) {
            throw Failure("--top: {} is more than the {} keys to choose from", k, shape.back());
        }
        shape.back() = k;
        const std::uint64_t count = product(shape);
        const SortOptions order = sort_options();
        const TopKOptions options{order.type, order.payload_words, order.descending, order.indices};
        const auto operation = job_.create<TopK>(options);
        auto arguments = common_arguments<TopKArguments>(options, operation.max_count());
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

    template <typename Arguments, typename Options>
    Arguments common_arguments(const Options& options, std::uint64_t max_count) {
        require_fit(keys_, max_count, remedy_for(*request_));
        Arguments arguments = verify::arguments_of(options, call_);
        arguments.input = job_.allocate(arguments.count * keys_.type().bytes());
        arguments.payload_input = job_.allocate(arguments.count * row_.bytes);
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
    verify::Case call_;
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
