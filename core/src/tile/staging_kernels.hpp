#pragma once

#include "interface/prepare.h"
#include "kernel/looping_kernel.hpp"

namespace upsweep::internal {

/// Readies the scratch: clears it, and copies a GPU initial value and a GPU count to its staging
/// area.
class Preparer {
public:
    Preparer(KernelFactory& factory, bool gpu_count);

    /// `scratch` is the kernels', from its start. `constants` has the count, and says how much to
    /// clear.
    void record(CommandSink& sink, const Range& scratch, const Range& initial,
                const Range& gpu_count, PrepareConstants constants) const;

private:
    LoopingKernel kernel_;
};

class Copier {
public:
    Copier(KernelFactory& factory, bool gpu_count);

    /// With a GPU count, only so many elements of `from` are copied.
    void record(CommandSink& sink, const Range& from, const Range& to, std::uint32_t element_words,
                const Range& gpu_count = {}) const;
    /// One u32.
    void record_clamped(CommandSink& sink, const Range& from, const Range& to,
                        std::uint32_t most) const;

private:
    LoopingKernel kernel_;
};

}  // namespace upsweep::internal
