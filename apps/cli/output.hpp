#pragma once

#include <optional>

#include "input.hpp"

namespace upsweep::cli {

/// Where a command's result goes, and its second result if it has one.
class Outputs {
public:
    /// Refuses, before any work, what is plainly not writable. Without `first` the result is
    /// printed; without `second` that one is dropped.
    explicit Outputs(std::optional<path> first, std::optional<path> second = std::nullopt);

    /// Replaces both files or neither. The first is a raw dump if the input was one and the name
    /// does not end in ".npy".
    void write(Source input, const Array& first, const Array& second = {}) const;

private:
    std::optional<path> first_;
    std::optional<path> second_;
};

}  // namespace upsweep::cli
