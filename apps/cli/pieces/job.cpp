#include "pieces/job.hpp"

namespace upsweep::cli {

Job::Job(const OperationRequest& request)
    : gpu_(require(standalone::open(request.api, request.device))),
      gpu_count_(request.call.gpu_count),
      gpu_count_range_(allocate(gpu_count_ ? sizeof(*gpu_count_) : 0)) {}

Range Job::allocate(std::uint64_t bytes) {
    Range range = buffers_.emplace_back(require(gpu_.create_buffer((bytes + 3) / 4 * 4))).range();
    range.size = bytes;
    return range;
}

void Job::upload(const Range& range, std::span<const char> bytes, std::uint64_t offset) {
    require(gpu_.write({range.buffer, range.offset + offset, bytes.size()}, bytes.data()));
}

Bytes Job::download(const Range& range, std::uint64_t bytes, std::uint64_t offset) {
    Bytes result(bytes);
    require(gpu_.read({range.buffer, range.offset + offset, bytes}, result.data()));
    return result;
}

std::uint32_t Job::download_count(const Range& range) {
    std::uint32_t count = 0;
    require(gpu_.read({range.buffer, range.offset, sizeof(count)}, &count));
    return count;
}

}  // namespace upsweep::cli
