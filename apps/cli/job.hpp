#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "failure.hpp"
#include "operator_file.hpp"
#include "requests.hpp"

namespace upsweep::cli {

/// One operation's device, and the buffers that it needs.
class Job {
public:
    explicit Job(const OperationRequest& request);

    template <typename Operation, typename Options>
    [[nodiscard]] Operation create(Options options) const {
        options.gpu_count = gpu_count_.has_value();
        return require(Operation::create(gpu_.device(), options));
    }

    /// A driver that cuts loops short gives no sign of it, so this can only say that it may.
    void warn_of_loop_cap(const OperatorFile& custom) const;

    Range allocate(std::uint64_t bytes);
    void upload(const Range& range, std::span<const char> bytes, std::uint64_t offset = 0);
    Bytes download(const Range& range, std::uint64_t bytes, std::uint64_t offset = 0);

    /// Adds the scratch and the GPU count that serve up to `arguments.count` elements.
    template <typename Operation, typename Arguments>
    void supply(const Operation& operation, Arguments& arguments) {
        arguments.scratch = allocate(operation.scratch_size(arguments.count));
        arguments.gpu_count = allocate(gpu_count_ ? sizeof(*gpu_count_) : 0);
    }

    /// Runs it on the input's elements from `first` on, and waits for the result.
    template <typename Operation, typename Arguments>
    void run(const Operation& operation, const Arguments& arguments, std::uint64_t first) {
        if (gpu_count_) {
            const auto left = static_cast<std::uint32_t>(
                *gpu_count_ - std::min<std::uint64_t>(first, *gpu_count_));
            require(gpu_.write(arguments.gpu_count, &left));
        }
        require(gpu_.run([&](Encoder& encoder) { return operation.record(encoder, arguments); }));
    }

private:
    standalone::Gpu gpu_;
    std::optional<std::uint32_t> gpu_count_;
    std::vector<standalone::Buffer> buffers_;
};

}  // namespace upsweep::cli
