#pragma once

#include <utility>

#include "upsweep/internal/backend.hpp"

namespace upsweep::internal {

/// Puts exactly one barrier between any two dispatches.
class InSequence final : public CommandSink {
public:
    explicit InSequence(CommandSink& sink) : sink_(&sink) {}

    void dispatch(const KernelBackend& kernel, const Dispatch& dispatch) override {
        if (std::exchange(has_begun_, true)) {
            sink_->barrier();
        }
        sink_->dispatch(kernel, dispatch);
    }
    void barrier() override {}

private:
    CommandSink* sink_;
    bool has_begun_ = false;
};

}  // namespace upsweep::internal
