#include "job.hpp"

namespace upsweep::cli {

Job::Job(const OperationRequest& request)
    : gpu_(require(standalone::open(request.device.api, request.device.options))),
      gpu_count_(request.gpu_count) {}

Range Job::allocate(std::uint64_t bytes) {
    return buffers_.emplace_back(require(gpu_.create_buffer(bytes))).range();
}

Range Job::upload(const Bytes& bytes) {
    const Range range = allocate(bytes.size());
    require(gpu_.write(range, bytes.data()));
    return range;
}

Range Job::output_for(const Bytes& input, std::uint64_t bytes) {
    if (!gpu_count_) {
        return allocate(bytes);
    }
    return input.size() == bytes ? upload(input) : upload(Bytes(bytes));
}

Bytes Job::download(const Range& range) {
    Bytes bytes(range.size);
    require(gpu_.read(range, bytes.data()));
    return bytes;
}

}  // namespace upsweep::cli
