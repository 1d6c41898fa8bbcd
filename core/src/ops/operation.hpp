#pragma once

#include <memory>
#include <utility>

#include "kernel/factory.hpp"
#include "upsweep/internal/errors.hpp"

/// What every public operation does with its planner. A planner has `validate`, a constructor that
/// asks for kernels, `device`, `max_count`, `scratch_size`, `check` and `plan`.
namespace upsweep::internal {

/// The limit of operations that are split at will. No byte size or tile number overflows below it.
inline constexpr std::uint64_t max_split_count = std::uint64_t{1} << 40;

template <typename Operation, typename Planner, typename Options>
Result<Operation> create_operation(const Device& device, const Options& options) {
    KernelFactory factory(Access::backend(device));
    const Result<Element> element = Planner::validate(factory.device().profile(), options);
    UPSWEEP_TRY(element);
    auto planner = std::make_unique<const Planner>(factory, *element, options);
    UPSWEEP_TRY(factory.compile());
    return Access::wrap<Operation>(std::move(planner));
}

class DispatchCounter final : public CommandSink {
public:
    void dispatch(const KernelBackend& /*kernel*/, const Dispatch& /*dispatch*/) override {
        ++dispatches_;
    }

    [[nodiscard]] std::size_t dispatches() const { return dispatches_; }

private:
    std::size_t dispatches_ = 0;
};

/// Puts one barrier between any two dispatches, so a plan names only its dispatches.
class InSequence final : public CommandSink {
public:
    explicit InSequence(EncoderBackend& encoder) : encoder_(&encoder) {}

    void dispatch(const KernelBackend& kernel, const Dispatch& dispatch) override {
        if (std::exchange(has_begun_, true)) {
            encoder_->barrier();
        }
        encoder_->dispatch(kernel, dispatch);
    }

private:
    EncoderBackend* encoder_;
    bool has_begun_ = false;
};

/// Plans twice, so that all is checked and reserved before the first command.
template <typename Planner, typename Arguments>
Result<void> record_operation(const Planner& planner, Encoder& encoder, const char* label,
                              const Arguments& arguments) {
    EncoderBackend& backend = Access::backend(encoder);
    if (&backend.device() != planner.device) {
        return invalid("encoder", "belongs to another device than the operation");
    }
    UPSWEEP_TRY(planner.check(arguments));
    DispatchCounter counter;
    planner.plan(counter, arguments);
    UPSWEEP_TRY(backend.open(label, counter.dispatches()));
    InSequence sequence(backend);
    planner.plan(sequence, arguments);
    backend.close();
    return {};
}

}  // namespace upsweep::internal

/// Defines the public class `Name` by its `internal::NamePlanner`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define UPSWEEP_DEFINE_OPERATION(Name, label)                                              \
    Name::Name(std::unique_ptr<const internal::Name##Planner> planner)                     \
        : planner_(std::move(planner)) {}                                                  \
    Name::Name(Name&& other) noexcept = default;                                           \
    Name& Name::operator=(Name&& other) noexcept = default;                                \
    Name::~Name() = default;                                                               \
    Result<Name> Name::create(const Device& device, const Name##Options& options) {        \
        return internal::create_operation<Name, internal::Name##Planner>(device, options); \
    }                                                                                      \
    std::uint64_t Name::max_count() const {                                                \
        return planner_->max_count();                                                      \
    }                                                                                      \
    std::uint64_t Name::scratch_size(std::uint64_t count) const {                          \
        return planner_->scratch_size(count);                                              \
    }                                                                                      \
    Result<void> Name::check(const Name##Arguments& arguments) const {                     \
        return planner_->check(arguments);                                                 \
    }                                                                                      \
    Result<void> Name::record(Encoder& encoder, const Name##Arguments& arguments) const {  \
        return internal::record_operation(*planner_, encoder, label, arguments);           \
    }
// NOLINTEND(bugprone-macro-parentheses)
