// A host of the C API, for its tests.
#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <functional>
#include <memory>
#include <vector>

#include "support/devices.hpp"
#include "test_host.h"

namespace upsweep::test {

using Words = std::vector<std::uint32_t>;

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// A C struct as its callers make it: zeroed, sized, then filled in.
template <typename Struct>
Struct make(const std::function<void(Struct&)>& fill = [](Struct&) {}) {
    Struct made = {};
    made.struct_size = sizeof(Struct);
    fill(made);
    return made;
}

inline testing::AssertionResult fails(upsweep_status status, upsweep_status expected,
                                      const char* words) {
    return testing::AssertionResult(status == expected &&
                                    std::strstr(upsweep_last_error(), words) != nullptr)
           << "status " << status << ": " << upsweep_last_error();
}

inline testing::AssertionResult invalid(upsweep_status status, const char* words) {
    return fails(status, UPSWEEP_ERROR_INVALID_ARGUMENT, words);
}

inline void ok(upsweep_status status) {
    if (status != UPSWEEP_OK) {
        throw std::runtime_error(upsweep_last_error());
    }
}

inline upsweep_range upload(const Words& words) {
    return test_host_upload(words.data(), words.size() * 4);
}

inline Words download(upsweep_range range) {
    Words words(range.size / 4);
    test_host_download(range, words.data());
    return words;
}

class CApi : public testing::TestWithParam<Target> {
protected:
    void SetUp() override {
        test_host_open(to_string(GetParam()).c_str());
        ok(attach(UPSWEEP_ATTACH_NO_SINGLE_PASS, &device));
        ok(upsweep_encoder_create(device, &encoder));
    }

    void TearDown() override {
        upsweep_encoder_destroy(encoder);
        upsweep_device_destroy(device);
        test_host_close();
    }

    static bool on_vulkan() { return GetParam().api == Api::vulkan; }

    static upsweep_status attach(std::uint32_t flags, upsweep_device** attached) {
        if (!on_vulkan()) {
            auto info = make<upsweep_gl_attach_info>();
            info.flags = flags;
            info.get_proc_address = test_host_gl_loader;
            return upsweep_gl_attach(&info, attached);
        }
        const test_vulkan host = test_host_vulkan();
        auto info = make<upsweep_vulkan_attach_info>();
        info.flags = flags;
        info.get_instance_proc_addr =
            reinterpret_cast<upsweep_function>(host.get_instance_proc_addr);
        info.instance = host.instance;
        info.physical_device = host.physical_device;
        info.device = host.device;
        return upsweep_vulkan_attach(&info, attached);
    }

    upsweep_status try_create(const upsweep_scan_options& options) {
        upsweep_scan* scan = nullptr;
        const upsweep_status status = upsweep_scan_create(device, &options, &scan);
        EXPECT_EQ(scan != nullptr, status == UPSWEEP_OK);
        upsweep_scan_destroy(scan);
        return status;
    }

    Owned<upsweep_scan> create_scan(const std::function<void(upsweep_scan_options&)>& fill) {
        const auto options = make(fill);
        upsweep_scan* scan = nullptr;
        ok(upsweep_scan_create(device, &options, &scan));
        return {scan, upsweep_scan_destroy};
    }

    void run(const std::function<upsweep_status()>& record) {
        std::function<void(VkCommandBuffer)> recording = [&](VkCommandBuffer commands) {
            if (on_vulkan()) {
                ok(upsweep_vulkan_begin(encoder, commands, 1));
            }
            EXPECT_EQ(record(), UPSWEEP_OK) << upsweep_last_error();
        };
        test_host_run([](VkCommandBuffer commands,
                         void* user) { (*static_cast<decltype(recording)*>(user))(commands); },
                      &recording);
    }

    /// Scans {1, 2, 3, 4} in place.
    Words scan_with(const std::function<void(upsweep_scan_options&)>& fill_options,
                    const std::function<void(upsweep_scan_arguments&)>& fill_arguments) {
        const auto scan = create_scan([&](auto& options) {
            options.in_place = 1;
            fill_options(options);
        });
        auto arguments = make(fill_arguments);
        arguments.input = arguments.output = upload({1, 2, 3, 4});
        arguments.count = 4;
        arguments.scratch = test_host_upload(nullptr, upsweep_scan_scratch_size(scan.get(), 4));
        run([&] { return upsweep_scan_record(scan.get(), encoder, &arguments); });
        return download(arguments.output);
    }

    upsweep_device* device = nullptr;
    upsweep_encoder* encoder = nullptr;
};

}  // namespace upsweep::test
