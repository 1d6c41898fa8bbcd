#include "operations.hpp"

#include <future>
#include <map>
#include <regex>
#include <string>
#include <utility>

#include "upsweep/internal/driver_faults.hpp"

namespace upsweep::bench {
namespace {

/// The family without its numbers, which are arguments and not options.
std::string sharing_key(const Row& row) {
    static const std::regex numbers(
        R"((-|pitch|top|even|mixed|skewed|padded|length)\d[\dx^]*|-axis\d+)");
    return std::regex_replace(row.family, numbers, "$1");
}

/// Of the rows whose `subgroups` is as given. Only Vulkan compiles on several threads.
void create_some(const Device& device, const std::vector<Row>& rows, bool subgroups,
                 std::map<std::string, SharedOperation>& operations) {
    const bool in_parallel = device.capabilities().api == Api::vulkan &&
                             !has_fault(internal::Access::backend(device).profile(),
                                        internal::DriverFault::parallel_compile_crash);
    const std::launch policy = in_parallel ? std::launch::async : std::launch::deferred;
    std::map<std::string, std::future<Result<verify::AnyOperation>>> pending;
    for (const Row& row : rows) {
        if (row.subgroups == subgroups && !pending.contains(sharing_key(row))) {
            pending[sharing_key(row)] =
                std::async(policy, verify::create_operation, std::cref(device), row.options);
        }
    }
    for (auto& [key, operation] : pending) {
        operations[key] = std::make_shared<Result<verify::AnyOperation>>(operation.get());
    }
}

}  // namespace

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
