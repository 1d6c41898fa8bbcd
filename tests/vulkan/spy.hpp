#pragma once

#include <any>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "host.hpp"

namespace upsweep::test {

/// Stands between upsweep and the driver, as a host's loader function can. There is one at a time,
/// and it outlives what was attached through it. It names a Vulkan function by the
/// address of volk's variable, such as `&vkCmdDispatch`.
class Spy {
public:
    template <auto* Entry>
    using Replacement =
        std::function<std::remove_pointer_t<std::remove_pointer_t<decltype(Entry)>>>;

    Spy();
    Spy(const Spy&) = delete;
    Spy& operator=(const Spy&) = delete;
    ~Spy();

    /// `info`, with the spy's loader function.
    [[nodiscard]] vulkan::AttachInfo intercept(vulkan::AttachInfo info) const;

    /// upsweep calls this instead of the driver.
    template <auto* Entry>
    void replace(Replacement<Entry> function) {
        replacements[Entry] = std::move(function);
    }

    /// Calls whose names begin so.
    [[nodiscard]] std::size_t count(std::string_view prefix) const;
    [[nodiscard]] std::set<std::string_view> distinct(std::string_view prefix) const;

    /// All names that upsweep asked the loader for, and those that it is not to get.
    std::set<std::string> asked;
    std::set<std::string> withheld;
    std::vector<std::string_view> calls;
    /// Calls that take allocation callbacks, and got none.
    std::size_t calls_without_callbacks = 0;
    /// Objects that were created and not yet destroyed.
    std::ptrdiff_t live_objects = 0;

    /// After this many more calls that create or allocate, all such calls give `failure`.
    std::size_t successes_left = SIZE_MAX;
    VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;

    std::map<const void*, std::any> replacements;

private:
    PFN_vkGetInstanceProcAddr loader_;
};

}  // namespace upsweep::test
