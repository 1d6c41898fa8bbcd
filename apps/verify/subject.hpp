#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "upsweep/internal/explain.hpp"
#include "upsweep/standalone.hpp"
#include "verify/any_options.hpp"
#include "verify/case.hpp"
#include "verify/trial.hpp"

namespace upsweep::verify {

/// Each makes the case's data, computes what is right, and fills all that the call may write with
/// garbage. `options` are those of `create`, and `op` is their operator on the CPU.
Trial prepare(standalone::Gpu& gpu, const Scan& scan, const ScanOptions& options,
              const Operator& op, const Case& description);
Trial prepare(standalone::Gpu& gpu, const Reduce& reduce, const ReduceOptions& options,
              const Operator& op, const Case& description);
Trial prepare(standalone::Gpu& gpu, const Compact& compact, const CompactOptions& options,
              const Case& description);
Trial prepare(standalone::Gpu& gpu, const Sort& sort, const SortOptions& options,
              const Case& description);
Trial prepare(standalone::Gpu& gpu, const TopK& top_k, const TopKOptions& options,
              const Case& description);
Trial prepare(standalone::Gpu& gpu, const KeyRuns& runs, const KeyRunsOptions& options,
              const Case& description);
Trial prepare(standalone::Gpu& gpu, const Histogram& histogram, const HistogramOptions& options,
              const Case& description);
Trial prepare(standalone::Gpu& gpu, const DispatchSize& dispatch_size,
              const DispatchSizeOptions& options, std::uint32_t max_workgroups,
              const Case& description);

/// Such as "scan u64 add exclusive in-place". It leaves out the algorithm.
std::string to_string(const AnyOptions& options);

/// An operation of any kind, with all that it takes to run cases through it.
class Subject {
public:
    /// `custom` is the CPU's version of the options' custom operator.
    static Result<Subject> create(standalone::Gpu& gpu, const AnyOptions& options,
                                  const Operator* custom = nullptr);

    [[nodiscard]] const AnyOptions& options() const { return options_; }
    [[nodiscard]] const AnyOperation& operation() const { return operation_; }
    /// Nothing for an operation that does not tell.
    [[nodiscard]] std::optional<internal::Explanation> explain(std::uint64_t count) const;
    /// With custom loads or stores, also what their buffers hold.
    [[nodiscard]] std::uint64_t max_count() const;
    [[nodiscard]] std::uint64_t scratch_size(std::uint64_t count) const;

    /// Do not move the subject while the trial lives.
    [[nodiscard]] Trial prepare(const Case& description) const;
    [[nodiscard]] Outcome run(const Case& description) const { return prepare(description).run(); }

private:
    Subject(standalone::Gpu& gpu, const AnyOptions& options, AnyOperation operation, Operator op);

    standalone::Gpu* gpu_;
    AnyOptions options_;
    AnyOperation operation_;
    Operator operator_;
    /// As they were when the operation was created.
    Capabilities limits_;
};

}  // namespace upsweep::verify
