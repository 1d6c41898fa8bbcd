#pragma once

#include "kernel/factory.hpp"
#include "upsweep/histogram.hpp"

namespace upsweep::internal {

/// The histogram's kernel, and its plan for arguments that have been checked.
class KeyCounting {
public:
    KeyCounting(KernelFactory& factory, const Element& key, const HistogramOptions& options);

    /// The most keys of one dispatch.
    [[nodiscard]] std::uint32_t capacity() const { return capacity_; }

    void plan(CommandSink& sink, const HistogramArguments& arguments) const;

private:
    Stored key_;
    std::uint32_t capacity_;
    std::uint32_t max_workgroups_;
    KernelPtr kernel_;
};

}  // namespace upsweep::internal
