#pragma once

#include <cstdint>

#include <upsweep/upsweep.hpp>

#include "must.hpp"

/// The host's own kernel fills an array, and a built-in and a custom operator scan it.
class Workload {
public:
    static constexpr std::uint32_t count = 128;
    static constexpr std::uint64_t array_bytes = count * sizeof(std::uint32_t);
    static constexpr std::uint64_t buffer_bytes = 3 * array_bytes;

    Workload(const upsweep::Device& device, const upsweep::CustomOperator& last_odd);

    upsweep::Result<void> record(upsweep::Encoder& encoder, const upsweep::Range& buffer) const;

    /// Prints the verdict on the buffer's contents, and returns an exit status.
    static int check(const char* host, const std::uint32_t* words);

private:
    upsweep::Kernel fill_;
    upsweep::Scan sum_;
    upsweep::Scan custom_;
};
