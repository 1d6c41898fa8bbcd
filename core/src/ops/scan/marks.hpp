#pragma once

#include "interface/marks.h"
#include "kernel/looping_kernel.hpp"
#include "upsweep/scan.hpp"

namespace upsweep::internal {

/// Turns the offsets of a scan's segments into the marks of shaders/interface/marks.h.
class HeadMarker {
public:
    HeadMarker(KernelFactory& factory, bool gpu_count);

    static std::uint64_t bytes_for(std::uint64_t count) {
        // A vector's bits are read from two words, so the last has a spare one behind it.
        return bytes_of_words(marked_heads +
                              divide_up(count, std::uint64_t{word_bytes} * byte_bits) + 1);
    }

    void record(CommandSink& sink, const ScanArguments& arguments, const Range& marks) const;

private:
    LoopingKernel kernel_;
};

}  // namespace upsweep::internal
