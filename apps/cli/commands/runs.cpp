#include "elements/elements.hpp"
#include "files/formats.hpp"
#include "files/output.hpp"
#include "pieces/whole.hpp"
#include "verify/arguments.hpp"

namespace upsweep::cli {

void run(const RunsRequest& request) {
    Outputs outputs(request.output, {request.offsets_output});
    Input keys = open_input(request.input);
    KeyRunsOptions options = request.options;
    options.type = key_type(keys, "runs");

    Job job(request);
    const auto runs = job.create<KeyRuns>(options);
    require_fit(keys, runs.max_count(), "find the runs of parts and join them");
    KeyRunsArguments arguments = verify::arguments_of(options, request.call);
    arguments.count = product(keys.shape());
    arguments.input = job.allocate(arguments.count * keys.type().bytes());
    arguments.output = job.allocate(arguments.count * keys.type().bytes());
    arguments.run_count = job.allocate(word_bytes);
    arguments.offsets =
        job.allocate(request.offsets_output ? (arguments.count + 1) * word_bytes : 0);
    job.supply(runs, arguments);

    upload_whole(job, keys, arguments.input);
    job.run(runs, arguments, 0);
    const std::uint64_t count = job.download_count(arguments.run_count);
    download_whole(job, arguments.output, count,
                   outputs.begin_result(keys.source(), {keys.type(), Shape{count}}));
    if (request.offsets_output) {
        download_whole(
            job, arguments.offsets, count + 1,
            outputs.begin_further(*request.offsets_output, {Type::u32, Shape{count + 1}}));
    }
    outputs.commit();
}

}  // namespace upsweep::cli
