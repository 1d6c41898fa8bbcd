#pragma once

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <upsweep/standalone.hpp>
#include <utility>
#include <vector>

namespace recipe {

inline void must(const upsweep::Result<void>& status) {
    if (!status) {
        std::cerr << status.error().message << '\n';
        std::exit(1);
    }
}

template <typename T>
T must(upsweep::Result<T> result) {
    if (!result) {
        must(upsweep::Result<void>(result.error()));
    }
    return *std::move(result);
}

/// Stands in for a host's device, buffers and command stream.
class Host {
public:
    explicit Host(upsweep::standalone::Gpu& gpu) : gpu_(gpu) {}

    [[nodiscard]] const upsweep::Device& device() const { return gpu_.device(); }

    upsweep::Range allocate(std::uint64_t bytes) {
        return buffers_.emplace_back(must(gpu_.create_buffer(bytes))).range();
    }

    template <typename T>
    upsweep::Range upload(const std::vector<T>& items) {
        const upsweep::Range range = allocate(items.size() * sizeof(T));
        must(gpu_.write(range, items.data()));
        return range;
    }

    template <typename T>
    std::vector<T> download(const upsweep::Range& range) {
        std::vector<T> items(range.size / sizeof(T));
        must(gpu_.read(range, items.data()));
        return items;
    }

    /// Submits what `record` puts into an encoder, and waits.
    template <typename Record>
    void submit(const Record& record) {
        must(gpu_.run([&](upsweep::Encoder& encoder) {
            record(encoder);
            return upsweep::Result<void>();
        }));
    }

private:
    upsweep::standalone::Gpu& gpu_;
    std::vector<upsweep::standalone::Buffer> buffers_;
};

}  // namespace recipe
