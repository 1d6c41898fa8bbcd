#pragma once

#include "binder.hpp"
#include "kernel_factory.hpp"

namespace upsweep::internal {

/// Scans a strided axis with a thread for each column. It needs no scratch, and may work in place.
class ColumnWalk {
public:
    ColumnWalk(KernelFactory& factory, const Element& element, bool reverse);

    /// `constants` gives the lines (`count`), the axis (`period`), `inner` and the flags.
    void record(CommandSink& sink, const View& input, const View& output,
                TileConstants constants) const;

private:
    KernelPtr kernel_;
    std::uint32_t threads_;
    std::uint32_t max_workgroups_;
};

}  // namespace upsweep::internal
