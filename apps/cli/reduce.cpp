#include "elements.hpp"
#include "job.hpp"
#include "output.hpp"
#include "pieces.hpp"

namespace upsweep::cli {

void run(const ReduceRequest& request) {
    Outputs outputs(request.output);
    Input input = open_operands(request.input, request.combine);
    const Elements elements = elements_of(input, request.combine);
    const Cut cut{.items = elements.items, .length = piece_length(elements.result_bytes)};

    Job job(request);
    const auto reduce = job.create<Reduce>(ReduceOptions{
        .type = elements.type, .op = elements.op, .custom = elements.custom.compiled.get()});
    ReduceArguments arguments{.input = job.allocate(cut.longest(input) * elements.input_bytes),
                              .output = job.allocate(elements.result_bytes),
                              .count = cut.longest(input)};
    job.supply(reduce, arguments);
    job.warn_of_loop_cap(elements.custom);

    ArrayWriter result =
        outputs.begin_result(input.source(), {input.type(), Shape{}, elements.result_row});
    for_each_piece(input, cut, [&](const Piece& piece) {
        arguments.count = piece.count;
        arguments.initial = piece.continues ? Initial(arguments.output) : elements.initial;
        job.upload(arguments.input, piece.bytes);
        job.run(reduce, arguments, piece.first);
    });
    result.write(0, job.download(arguments.output, elements.result_bytes));
    result.finish();
    outputs.commit();
}

}  // namespace upsweep::cli
