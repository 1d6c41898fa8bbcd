#pragma once

#include "binder.hpp"
#include "kernel_factory.hpp"

namespace upsweep::internal {

/// Readies the scratch: clears it, and copies in a GPU carry and a GPU count.
class Preparer {
public:
    explicit Preparer(KernelFactory& factory);

    /// `constants` says how much to clear. Ends with a barrier.
    void record(CommandSink& sink, const View& state, const View& carry, const View& gpu_count,
                PrepareConstants constants) const;

private:
    KernelPtr kernel_;
    std::uint32_t max_workgroups_;
};

class Copier {
public:
    explicit Copier(KernelFactory& factory);

    /// Copies elements from the input to the output. With a state, the count is the one in there.
    void record(CommandSink& sink, const Bindings& bindings, std::uint32_t count,
                std::uint32_t element_words) const;

private:
    KernelPtr kernel_;
    std::uint32_t max_workgroups_;
};

}  // namespace upsweep::internal
