#include "ops/top_k/first_key.hpp"

#include <array>

namespace upsweep::internal {

FirstKey::FirstKey(KernelFactory& factory, const TopKOptions& options) {
    const Result<Element> element = describe_contender(
        factory.profile(), options.type, options.descending ? Op::argmax : Op::argmin);
    // An argmin takes a NaN, which a sort puts last.
    if (element && options.payload_words == 0 &&
        (options.descending || element->scalar != Scalar::floating)) {
        ReduceJob job = {*element, Layout::tensor_axis, true};
        job.only_rows = true;
        reduction_ = make_tensor_reduction(factory, job);
    }
}

void FirstKey::record(CommandSink& sink, const SortCall& call) const {
    const std::array<std::uint64_t, 2> shape = {call.rows(), call.length};
    ReduceArguments arguments = {call.input, call.output, call.count, call.scratch};
    arguments.shape = shape;
    arguments.axis = 1;
    arguments.indices = call.indices;
    reduction_->plan(sink, arguments);
}

}  // namespace upsweep::internal
