#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "failure.hpp"
#include "requests.hpp"
#include "verify/any_options.hpp"

namespace upsweep::cli {

/// One operation's device, and the buffers that it needs.
class Job {
public:
    explicit Job(const OperationRequest& request);

    template <typename Operation, typename Options>
    [[nodiscard]] Operation create(Options options) const {
        if constexpr (requires { options.gpu_count; }) {
            options.gpu_count = gpu_count_.has_value();
        }
        return require(Operation::create(gpu_.device(), options));
    }

    /// The buffer has whole words, as narrow items need.
    Range allocate(std::uint64_t bytes);
    void upload(const Range& range, std::span<const char> bytes, std::uint64_t offset = 0);
    Bytes download(const Range& range, std::uint64_t bytes, std::uint64_t offset = 0);
    std::uint32_t download_count(const Range& range);

    /// Completes the longest call's arguments with scratch and the GPU count, and checks them.
    template <typename Operation, typename Arguments>
    void supply(const Operation& operation, Arguments& arguments) {
        arguments.scratch = allocate(verify::scratch_size_for(operation, arguments));
        if constexpr (requires { arguments.gpu_count; }) {
            arguments.gpu_count = gpu_count_range_;
        }
        require(operation.check(arguments));
    }

    /// Runs it on the input's elements from `first` on, and waits for the result.
    template <typename Operation, typename Arguments>
    void run(const Operation& operation, const Arguments& arguments, std::uint64_t first) {
        if (gpu_count_) {
            const auto left = static_cast<std::uint32_t>(
                *gpu_count_ - std::min<std::uint64_t>(first, *gpu_count_));
            require(gpu_.write(gpu_count_range_, &left));
        }
        require(gpu_.run([&](Encoder& encoder) { return operation.record(encoder, arguments); }));
    }

private:
    standalone::Gpu gpu_;
    std::optional<std::uint32_t> gpu_count_;
    std::vector<standalone::Buffer> buffers_;
    Range gpu_count_range_;
};

}  // namespace upsweep::cli
