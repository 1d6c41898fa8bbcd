#include "upsweep/dispatch_size.hpp"

#include "interface/dispatch_size.h"
#include "kernel/ranges.hpp"
#include "ops/argument_checks.hpp"
#include "ops/operation.hpp"

namespace upsweep {
namespace internal {

class DispatchSizePlanner {
public:
    static Result<Element> validate(const DeviceProfile& profile,
                                    const DispatchSizeOptions& options) {
        if (options.items_per_workgroup == 0) {
            return invalid("items_per_workgroup", "is 0, and a workgroup must take an item");
        }
        return describe_element(profile, Type::u32);
    }

    DispatchSizePlanner(KernelFactory& factory, const Element& /*count*/,
                        const DispatchSizeOptions& options)
        : device(&factory.device()),
          items_per_workgroup_(options.items_per_workgroup),
          max_workgroups_(factory.limits().max_workgroups),
          kernel_(make_kernel(factory)) {}

    [[nodiscard]] std::uint64_t max_count() const {
        const std::uint64_t workgroups =
            std::min<std::uint64_t>(std::uint64_t{max_workgroups_} * max_workgroups_, UINT32_MAX);
        return std::min<std::uint64_t>(workgroups * items_per_workgroup_, UINT32_MAX);
    }

    static std::uint64_t scratch_size(std::uint64_t /*count*/) { return 0; }

    Result<void> check(const DispatchSizeArguments& arguments) const {
        UPSWEEP_TRY(check_count(arguments.count, max_count()));
        return check_ranges({
            reads("gpu_count", arguments.gpu_count, word_bytes),
            writes("output", arguments.output, output_bytes),
        });
    }

    void plan(CommandSink& sink, const DispatchSizeArguments& arguments) const {
        Buffers buffers;
        buffers[output_binding] = part_of(arguments.output, 0, output_bytes);
        buffers[count_binding] = part_of(arguments.gpu_count, 0, word_bytes);
        DispatchSizeConstants constants;
        constants.count = static_cast<std::uint32_t>(arguments.count);
        constants.items_per_workgroup = items_per_workgroup_;
        constants.max_workgroups = max_workgroups_;
        kernel_->dispatch(sink, buffers, constants, 1);
    }

    const DeviceBackend* device;

private:
    static constexpr std::uint64_t output_bytes = bytes_of_words(3);

    static KernelPtr make_kernel(KernelFactory& factory) {
        Parameters parameters;
        parameters.threads = 1;
        parameters.gpu_count = true;
        return factory.make(kernels::dispatch_size, parameters,
                            {{output_binding, Use::write}, {count_binding}});
    }

    std::uint32_t items_per_workgroup_;
    std::uint32_t max_workgroups_;
    KernelPtr kernel_;
};

}  // namespace internal

UPSWEEP_DEFINE_OPERATION(DispatchSize, "upsweep dispatch size")

}  // namespace upsweep
