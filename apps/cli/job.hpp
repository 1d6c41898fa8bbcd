#pragma once

#include <cstdint>
#include <vector>

#include "failure.hpp"
#include "requests.hpp"

namespace upsweep::cli {

/// One run of one operation: the device, and the buffers that it needs.
class Job {
public:
    explicit Job(const OperationRequest& request);

    /// Refuses a count that the operation cannot take, before anything is uploaded.
    template <typename Operation, typename Options>
    [[nodiscard]] Operation create(Options options, std::uint64_t count) const {
        options.gpu_count = gpu_count_.has_value();
        Operation operation = require(Operation::create(gpu_.device(), options));
        if (count > operation.max_count()) {
            throw Failure("the input has {} elements, and this device takes at most {}", count,
                          operation.max_count());
        }
        return operation;
    }

    Range allocate(std::uint64_t bytes);
    Range upload(const Bytes& bytes);
    /// Room for `bytes` of results. Where a GPU count leaves it unwritten it holds the input, or
    /// zeros if the input's elements have another size.
    Range output_for(const Bytes& input, std::uint64_t bytes);
    Bytes download(const Range& range);

    /// Supplies the scratch and the GPU count, and waits for the result.
    template <typename Operation, typename Arguments>
    void run(const Operation& operation, Arguments arguments) {
        arguments.scratch = allocate(operation.scratch_size(arguments.count));
        if (gpu_count_) {
            arguments.gpu_count = allocate(sizeof(*gpu_count_));
            require(gpu_.write(arguments.gpu_count, &*gpu_count_));
        }
        require(gpu_.run([&](Encoder& encoder) { return operation.record(encoder, arguments); }));
    }

private:
    standalone::Gpu gpu_;
    std::optional<std::uint32_t> gpu_count_;
    std::vector<standalone::Buffer> buffers_;
};

}  // namespace upsweep::cli
