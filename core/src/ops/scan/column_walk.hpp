#pragma once

#include "kernel/factory.hpp"
#include "ops/scan/tensor.hpp"

namespace upsweep::internal {

/// Scans a strided axis with a thread for each line. It needs no scratch, and may work in place.
class ColumnWalk {
public:
    /// `parameters` has the operator, the direction and the kind, and says whether it is in place.
    ColumnWalk(KernelFactory& factory, const Element& element, const Parameters& parameters);

    /// The ranges hold whole slabs.
    void record(CommandSink& sink, const Range& input, const Range& output, const Axis& axis,
                std::uint32_t lines) const;

private:
    KernelPtr kernel_;
    std::uint32_t max_workgroups_;
};

}  // namespace upsweep::internal
