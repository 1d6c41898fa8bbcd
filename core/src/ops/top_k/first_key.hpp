#pragma once

#include <memory>

#include "ops/reduce/reduction.hpp"
#include "ops/sort/job.hpp"
#include "upsweep/top_k.hpp"

namespace upsweep::internal {

/// The top 1 of each row, as an argmax or an argmin.
class FirstKey {
public:
    FirstKey(KernelFactory& factory, const TopKOptions& options);

    [[nodiscard]] bool suits(const SortCall& call) const {
        return reduction_ && call.kept == 1 && !call.bits;
    }
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const {
        return reduction_->scratch_size(count);
    }
    void record(CommandSink& sink, const SortCall& call) const;

private:
    /// Null for options that no reduction serves.
    std::unique_ptr<const Reduction> reduction_;
};

}  // namespace upsweep::internal
