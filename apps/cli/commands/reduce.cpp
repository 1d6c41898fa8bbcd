#include "elements/elements.hpp"
#include "files/output.hpp"
#include "pieces/extremes.hpp"
#include "pieces/offsets.hpp"
#include "pieces/traversal.hpp"
#include "pieces/whole.hpp"
#include "verify/arguments.hpp"

namespace upsweep::cli {
namespace {

/// One reduction, of values or of indices.
class Reduction {
public:
    explicit Reduction(const ReduceRequest& request)
        : request_(&request),
          outputs_(request.output),
          input_(open_operands(request, request.options.op, request.options.layout)),
          elements_(elements_of(input_, request, request.options.op, request.options.output_type)),
          offsets_(request.offsets
                       ? std::optional(Offsets(*request.offsets, product(*elements_.shape)))
                       : std::nullopt),
          traversal_(input_, elements_, request.options.layout, request.call.axis),
          job_(request) {}

    void combine() {
        ReduceOptions options = common_options();
        const auto reduce = job_.create<Reduce>(options);
        // A carry keeps the accumulator's width, so only the last part of a line is narrowed.
        std::optional<Reduce> widening;
        if (traversal_.splits_lines() && elements_.carry_item() != elements_.result_item) {
            options.output_type = elements_.carry_item().scalar;
            widening = job_.create<Reduce>(options);
        }
        ReduceArguments last;
        ReduceArguments earlier;
        traversal_.allocate(job_, [&](const Part& longest, const Range& input) {
            last = arguments_for(longest, input);
            last.output = job_.allocate(results_in(longest) * elements_.result_bytes());
            job_.supply(reduce, last);
            earlier = last;
            if (widening) {
                earlier.output = job_.allocate(longest.lines * elements_.carry_bytes());
                job_.supply(*widening, earlier);
            }
        });

        ArrayWriter result = begin_result(elements_.result_item);
        traversal_.for_each_part(job_, shows_progress(), [&](const Part& part) {
            ReduceArguments arguments = part.applied_to(part.ends ? last : earlier);
            arguments.initial = part.continues ? Initial(earlier.output) : elements_.initial;
            job_.run(widening && !part.ends ? *widening : reduce, arguments, part.first);
            if (part.ends) {
                write_from(job_, last.output, results_of(part), result, part.first_line);
            }
        });
        result.finish();
        outputs_.commit();
    }

    void find_extremes() {
        ReduceOptions options = common_options();
        options.type = key_type(input_, "--op");
        const auto reduce = job_.create<Reduce>(options);
        const std::uint64_t value_bytes = traversal_.splits_lines() ? input_.type().bytes() : 0;
        ReduceArguments buffers;
        traversal_.allocate(job_, [&](const Part& longest, const Range& input) {
            buffers = arguments_for(longest, input);
            buffers.indices = job_.allocate(results_in(longest) * word_bytes);
            buffers.output = job_.allocate(longest.lines * value_bytes);
            job_.supply(reduce, buffers);
        });

        // The indices' type depends on the length of a line, which a pipe tells only at its end.
        std::optional<ArrayWriter> result;
        Extremes chosen;
        traversal_.for_each_part(job_, shows_progress(), [&](const Part& part) {
            job_.run(reduce, part.applied_to(buffers), part.first);
            Extremes found{indices_from(part.start, job_.download(buffers.indices,
                                                                  results_of(part) * word_bytes)),
                           job_.download(buffers.output, part.lines * value_bytes)};
            if (part.continues) {
                chosen.merge(found, options.op, options.type);
            } else {
                chosen = std::move(found);
            }
            if (part.ends) {
                const ItemType type = index_type(part.start + part.length);
                if (!result) {
                    result = begin_result(type);
                }
                result->write(part.first_line, bytes_of(chosen.indices, type));
            }
        });
        result->finish();
        outputs_.commit();
    }

private:
    [[nodiscard]] ReduceOptions common_options() const {
        ReduceOptions options = elements_.applied_to(request_->options);
        options.layout = traversal_.layout();
        return options;
    }

    ReduceArguments arguments_for(const Part& part, const Range& input) {
        ReduceArguments arguments = verify::arguments_of(request_->options, request_->call);
        arguments.input = input;
        arguments.segments = offsets_ ? offsets_->upload(job_) : Segments{};
        return part.applied_to(arguments);
    }

    /// The results that a call needs room for.
    [[nodiscard]] std::uint64_t results_in(const Part& part) const {
        return offsets_ ? offsets_->segments() : part.lines;
    }

    /// Those that it writes: a GPU count counts segments.
    [[nodiscard]] std::uint64_t results_of(const Part& part) const {
        return offsets_ && request_->call.gpu_count
                   ? std::min<std::uint64_t>(*request_->call.gpu_count, offsets_->segments())
                   : results_in(part);
    }

    /// Lines that are printed as they come would run into the progress.
    [[nodiscard]] bool shows_progress() const {
        return request_->options.layout != Layout::tensor_axis || request_->output;
    }

    ArrayWriter begin_result(ItemType type) {
        const Shape shape = offsets_ ? Shape{results_of({})} : traversal_.line_shape();
        return outputs_.begin_result(input_.source(), {type, shape, elements_.result_row});
    }

    const ReduceRequest* request_;
    Outputs outputs_;
    Input input_;
    Elements elements_;
    std::optional<Offsets> offsets_;
    Traversal traversal_;
    Job job_;
};

}  // namespace

void run(const ReduceRequest& request) {
    if (!verify::gives_indices(request.options.op)) {
        Reduction(request).combine();
        return;
    }
    if (request.initial || request.options.output_type || request.vectors) {
        throw UsageError("--op: argmin and argmax exclude --init, --out-type and --components");
    }
    Reduction(request).find_extremes();
}

}  // namespace upsweep::cli
