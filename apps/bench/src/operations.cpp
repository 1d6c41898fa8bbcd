#include "operations.hpp"

#include <future>
#include <map>
#include <string>
#include <utility>

#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::bench {
namespace {

struct Creator {
    const Device& device;

    template <typename Created>
    static Result<Operation> erase(Result<Created> created) {
        UPSWEEP_TRY(created);
        return Operation(*std::move(created));
    }

    auto operator()(const ScanOptions& options) const {
        return erase(Scan::create(device, options));
    }
    auto operator()(const ReduceOptions& options) const {
        return erase(Reduce::create(device, options));
    }
    auto operator()(const CompactOptions& options) const {
        return erase(Compact::create(device, options));
    }
    auto operator()(const SortOptions& options) const {
        return erase(Sort::create(device, options));
    }
};

/// Tensors of all shapes have the same options.
std::string sharing_key(const Row& row) {
    return row.shape.empty() ? row.family : "tensor";
}

/// Of the rows whose `subgroups` is as given. Only Vulkan compiles on several threads.
void create_some(const Device& device, const std::vector<Row>& rows, bool subgroups,
                 std::map<std::string, SharedOperation>& operations) {
    const bool in_parallel = device.capabilities().api == Api::vulkan &&
                             !has_fault(internal::Access::backend(device).profile(),
                                        internal::DriverFault::parallel_compile_crash);
    const std::launch policy = in_parallel ? std::launch::async : std::launch::deferred;
    std::map<std::string, std::future<Result<Operation>>> pending;
    for (const Row& row : rows) {
        if (row.subgroups == subgroups && !pending.contains(sharing_key(row))) {
            pending[sharing_key(row)] =
                std::async(policy, create_operation, std::cref(device), std::cref(row));
        }
    }
    for (auto& [key, operation] : pending) {
        operations[key] = std::make_shared<Result<Operation>>(operation.get());
    }
}

}  // namespace

Result<Operation> create_operation(const Device& device, const Row& row) {
    return std::visit(Creator{device}, row.options);
}

std::vector<SharedOperation> create_operations(const Device& device, const std::vector<Row>& rows) {
    std::map<std::string, SharedOperation> by_key;
    create_some(device, rows, true, by_key);

    Capabilities& capabilities = internal::Access::backend(device).profile().capabilities;
    const std::uint32_t subgroup_size = std::exchange(capabilities.subgroup_size, 0);
    create_some(device, rows, false, by_key);
    capabilities.subgroup_size = subgroup_size;

    std::vector<SharedOperation> operations;
    operations.reserve(rows.size());
    for (const Row& row : rows) {
        operations.push_back(by_key.at(sharing_key(row)));
    }
    return operations;
}

}  // namespace upsweep::bench
