#pragma once

#include <algorithm>

#include "kernel/factory.hpp"

namespace upsweep::internal {

/// A small kernel whose threads take its items in turn, however many there are.
class LoopingKernel {
public:
    LoopingKernel(KernelFactory& factory, const ShaderPack& pack, bool gpu_count,
                  BindingUses bindings, std::uint32_t max_workgroups)
        : max_workgroups_(std::min(factory.limits().max_workgroups, max_workgroups)) {
        Parameters parameters;
        parameters.threads = threads;
        parameters.gpu_count = gpu_count;
        if (gpu_count) {
            bindings.push_back({count_binding});
        }
        kernel_ = factory.make(pack, parameters, bindings);
    }

    template <typename Constants>
    void dispatch(CommandSink& sink, const Buffers& buffers, const Constants& constants,
                  std::uint32_t items) const {
        kernel_->dispatch(sink, buffers, constants,
                          std::clamp(divide_up(items, threads), 1U, max_workgroups_));
    }

private:
    static constexpr std::uint32_t threads = 128;

    KernelPtr kernel_;
    std::uint32_t max_workgroups_;
};

}  // namespace upsweep::internal
