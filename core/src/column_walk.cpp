#include "column_walk.hpp"

namespace upsweep::internal {

ColumnWalk::ColumnWalk(KernelFactory& factory, const Element& element, bool reverse)
    : max_workgroups_(factory.capabilities().max_workgroups) {
    Specialization specialization = element.specialization();
    specialization.shape = factory.tuning().for_words(element.words).column_walk;
    threads_ = std::min(specialization.shape.threads, factory.capabilities().max_invocations);
    specialization.shape.threads = threads_;
    specialization.layout = KernelLayout::strided_axis;
    specialization.features |= reverse ? feature::reverse : 0;
    kernel_ = factory.word_kernel("columns", element, specialization);
}

void ColumnWalk::record(CommandSink& sink, const View& input, const View& output,
                        TileConstants constants) const {
    constants.input_offset = input.offset;
    constants.output_offset = output.offset;
    const std::uint32_t columns = constants.count / constants.period * constants.inner;
    dispatch(sink, *kernel_, {input, output}, constants,
             std::min(divide_up(columns, threads_), max_workgroups_));
}

}  // namespace upsweep::internal
