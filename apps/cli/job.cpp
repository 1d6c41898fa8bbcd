#include "job.hpp"

namespace upsweep::cli {

Job::Job(const OperationRequest& request)
    : gpu_(require(standalone::open(request.device.api, request.device.options))),
      gpu_count_(request.gpu_count) {}

Range Job::allocate(std::uint64_t bytes) {
    return buffers_.emplace_back(require(gpu_.create_buffer(bytes))).range();
}

void Job::upload(const Range& range, std::span<const char> bytes, std::uint64_t offset) {
    require(gpu_.write({range.buffer, range.offset + offset, bytes.size()}, bytes.data()));
}

Bytes Job::download(const Range& range, std::uint64_t bytes, std::uint64_t offset) {
    Bytes result(bytes);
    require(gpu_.read({range.buffer, range.offset + offset, bytes}, result.data()));
    return result;
}

}  // namespace upsweep::cli
