#include "verify/subject.hpp"

#include <algorithm>

#include "upsweep/internal/errors.hpp"

namespace upsweep::verify {

Subject::Subject(standalone::Gpu& gpu, const AnyOptions& options, AnyOperation operation,
                 Operator op)
    : gpu_(&gpu),
      options_(options),
      operation_(std::move(operation)),
      operator_(std::move(op)),
      limits_(gpu.device().capabilities()) {}

Result<Subject> Subject::create(standalone::Gpu& gpu, const AnyOptions& options,
                                const Operator* custom) {
    Result<AnyOperation> operation = create_operation(gpu.device(), options);
    UPSWEEP_TRY(operation);
    const auto builtin = [](const auto& given) -> decltype(builtin_operator(given.type, given.op)) {
        return builtin_operator(elements_of(given).accumulator_type, given.op);
    };
    return Subject(gpu, options, *std::move(operation),
                   custom != nullptr ? *custom : option_or(options, Operator{}, builtin));
}

std::optional<internal::Explanation> Subject::explain(std::uint64_t count) const {
    return std::visit(
        [count](const auto& operation) -> std::optional<internal::Explanation> {
            if constexpr (requires { internal::explain(operation, count); }) {
                return internal::explain(operation, count);
            } else {
                return std::nullopt;
            }
        },
        operation_);
}

std::uint64_t Subject::max_count() const {
    const std::uint64_t most =
        std::visit([](const auto& operation) { return operation.max_count(); }, operation_);
    const CustomOperator custom = custom_of(options_);
    if (custom.resources.bindings == 0) {
        return most;
    }
    // A region starts up to 256 bytes into its binding.
    return std::min(most, (limits_.max_binding_bytes - 256) / (std::uint64_t{4} * custom.words));
}

std::uint64_t Subject::scratch_size(std::uint64_t count) const {
    return std::visit([count](const auto& operation) { return operation.scratch_size(count); },
                      operation_);
}

Trial Subject::prepare(const Case& description) const {
    return std::visit(
        [&]<typename Options>(const Options& options) {
            const auto& operation = std::get<OperationOf<Options>>(operation_);
            if constexpr (requires { options.op; }) {
                return verify::prepare(*gpu_, operation, options, operator_, description);
            } else if constexpr (std::is_same_v<Options, DispatchSizeOptions>) {
                return verify::prepare(*gpu_, operation, options, limits_.max_workgroups,
                                       description);
            } else {
                return verify::prepare(*gpu_, operation, options, description);
            }
        },
        options_);
}

}  // namespace upsweep::verify
