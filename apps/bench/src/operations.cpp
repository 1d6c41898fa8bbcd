#include "operations.hpp"

#include <future>
#include <map>
#include <regex>
#include <string>
#include <utility>

#include "upsweep/internal/driver_faults.hpp"
#include "upsweep/internal/errors.hpp"

namespace upsweep::bench {
namespace {

struct Creator {
    const Device& device;

    template <typename Created, typename Options>
    [[nodiscard]] Result<Operation> create(const Options& options) const {
        auto created = Created::create(device, options);
        UPSWEEP_TRY(created);
        return Operation(*std::move(created));
    }

    auto operator()(const ScanOptions& options) const { return create<Scan>(options); }
    auto operator()(const ReduceOptions& options) const { return create<Reduce>(options); }
    auto operator()(const CompactOptions& options) const { return create<Compact>(options); }
    auto operator()(const SortOptions& options) const { return create<Sort>(options); }
    auto operator()(const TopKOptions& options) const { return create<TopK>(options); }
    auto operator()(const KeyRunsOptions& options) const { return create<KeyRuns>(options); }
};

/// The family without its numbers, which are arguments and not options.
std::string sharing_key(const Row& row) {
    static const std::regex numbers(R"((-|pitch|top|even|mixed|skewed|length)\d[\dx^]*|-axis\d+)");
    return std::regex_replace(row.family, numbers, "$1");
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
