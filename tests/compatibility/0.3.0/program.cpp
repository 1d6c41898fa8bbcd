// Uses what upsweep 0.3.0 added to the C++ API. Never edit this file.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <upsweep/gl.hpp>
#include <upsweep/upsweep.hpp>
#include <upsweep/vulkan.hpp>

#include "functions.hpp"
#include "test_host.h"

#define REQUIRE(condition) require((condition), "line " + std::to_string(__LINE__))

namespace {

using namespace upsweep;
using Words = std::vector<std::uint32_t>;
using Bytes = std::vector<std::uint8_t>;
using Floats = std::vector<float>;

void require(bool holds, const std::string& what) {
    if (!holds) {
        std::cerr << "failed: " << what << '\n';
        std::exit(1);
    }
}

void must(const Result<void>& status) {
    require(static_cast<bool>(status), status ? "" : status.error().message);
}

/// Also move-assigns each handle that it is given.
template <typename T>
T must(Result<T> result) {
    require(static_cast<bool>(result), result ? "" : result.error().message);
    T value = *std::move(result);
    T moved = std::move(value);
    value = std::move(moved);
    return value;
}

bool is_invalid(const Result<void>& status) {
    return !status && status.error().code == ErrorCode::invalid_argument;
}

Range range_of(const upsweep_range& given) {
    return {given.buffer, given.offset, given.size};
}

template <typename T>
Range upload(const std::vector<T>& items) {
    return range_of(test_host_upload(items.data(), items.size() * sizeof(T)));
}

template <typename T>
bool holds(const Range& range, const std::vector<T>& expected) {
    std::vector<T> items(range.size / sizeof(T));
    test_host_download({range.buffer, range.offset, range.size}, items.data());
    return items == expected;
}

struct Host {
    const Device& device;
    /// Gives the encoder, ready to record.
    std::function<Encoder&(VkCommandBuffer)> begin;

    /// Fills in the scratch.
    template <typename Operation, typename Arguments>
    void run(const Operation& operation, Arguments& arguments) const {
        arguments.scratch =
            range_of(test_host_upload(nullptr, operation.scratch_size(arguments.count)));
        REQUIRE(operation.max_count() >= arguments.count);
        must(operation.check(arguments));
        auto recording = [&](VkCommandBuffer commands) {
            must(operation.record(begin(commands), arguments));
        };
        using Recording = decltype(recording);
        test_host_run([](VkCommandBuffer commands,
                         void* user) { (*static_cast<Recording*>(user))(commands); },
                      &recording);
    }
};

void count_bytes(const Host& host) {
    HistogramOptions options;
    options.bins = 3;
    options.type = Type::u8;
    options.gpu_count = true;
    options.offsets = true;
    HistogramArguments arguments;
    arguments.input = upload(Bytes{2, 0, 2, 3, 2, 1, 1, 1});
    arguments.output = upload(Words{9, 9, 9});
    arguments.count = 8;
    arguments.offsets = upload(Words{9, 9, 9, 9});
    arguments.gpu_count = upload(Words{5});
    host.run(must(Histogram::create(host.device, options)), arguments);
    REQUIRE(holds(arguments.output, Words{1, 0, 3}));
    REQUIRE(holds(arguments.offsets, Words{0, 1, 1, 4}));
}

void scan_segments_of_bytes_into_floats(const Host& host) {
    ScanOptions options;
    options.type = Type::u8;
    options.output_type = Type::f32;
    options.layout = Layout::segments;
    options.gpu_count = true;
    options.algorithm = Algorithm::one_workgroup;
    const Scan scan = must(Scan::create(host.device, options));
    REQUIRE(scan.max_segments() >= 4);
    ScanArguments arguments;
    arguments.input = upload(Bytes{1, 2, 3, 4, 5, 6, 7, 8});
    arguments.output = upload(Floats(8));
    arguments.count = 8;
    arguments.initial = Value{100};
    arguments.segments = {upload(Words{1, 3, 3, 6, 8}), 4};
    arguments.gpu_count = upload(Words{3});
    host.run(scan, arguments);
    REQUIRE(holds(arguments.output, Floats{0, 102, 105, 104, 109, 115, 0, 0}));

    ScanArguments wrong = arguments;
    wrong.initial = Value{16'777'217};
    REQUIRE(is_invalid(scan.check(wrong)));
    wrong = arguments;
    wrong.segments.count = {};
    REQUIRE(is_invalid(scan.check(wrong)));
    wrong = arguments;
    wrong.axis = 0;
    REQUIRE(is_invalid(scan.check(wrong)));
}

void compact_wide_integers(const Host& host) {
    using Longs = std::vector<std::int64_t>;
    CompactOptions options;
    options.type = Type::i64;
    options.keep = Keep::less;
    options.algorithm = Algorithm::one_workgroup;
    options.written_count = true;
    CompactArguments arguments;
    arguments.input = upload(Longs{-3, INT64_MAX, INT64_MIN, -1, -2});
    arguments.output = upload(Longs{9, 9, 9});
    arguments.count = 5;
    arguments.kept_count = upload(Words{9});
    arguments.operand = Value{-1.0};
    arguments.capacity = 2;
    arguments.written_count = upload(Words{9});
    host.run(must(Compact::create(host.device, options)), arguments);
    REQUIRE(holds(arguments.output, Longs{-3, INT64_MIN, 9}));
    REQUIRE(holds(arguments.kept_count, Words{3}));
    REQUIRE(holds(arguments.written_count, Words{2}));
}

/// For functions.glsl, whose `store` writes to the last buffer.
CustomArguments words_and_factor(Range results = {}) {
    CustomArguments custom;
    custom.buffers = {upload(Words{3, 1, 4, 2})};
    custom.buffers[7] = results;
    custom.constants = Value{2U};
    return custom;
}

void scan_with_load_and_store(const Host& host) {
    ScanOptions options;
    options.custom = &functions();
    options.algorithm = Algorithm::one_workgroup;
    const Scan scan = must(Scan::create(host.device, options));
    REQUIRE(scan.max_segments() == 0);
    ScanArguments arguments;
    arguments.count = 4;
    arguments.custom = words_and_factor(upload(Words(4)));
    host.run(scan, arguments);
    REQUIRE(holds(arguments.custom.buffers[7], Words{6, 608, 816, 1620}));
}

void reduce_with_load(const Host& host) {
    ReduceOptions options;
    options.op = Op::max;
    options.custom = &functions();
    const Reduce reduce = must(Reduce::create(host.device, options));
    REQUIRE(reduce.max_segments() == 0);
    ReduceArguments arguments;
    arguments.output = upload(Words{0});
    arguments.count = 4;
    arguments.custom = words_and_factor();
    host.run(reduce, arguments);
    REQUIRE(holds(arguments.output, Words{8}));
}

void compact_with_keep_and_store(const Host& host) {
    CompactOptions options;
    options.algorithm = Algorithm::one_workgroup;
    options.custom = &functions();
    CompactArguments arguments;
    arguments.count = 4;
    arguments.kept_count = upload(Words{9});
    arguments.custom = words_and_factor(upload(Words{9, 9, 9}));
    host.run(must(Compact::create(host.device, options)), arguments);
    REQUIRE(holds(arguments.custom.buffers[7], Words{10, 12, 9}));
    REQUIRE(holds(arguments.kept_count, Words{2}));
}

void count_with_key(const Host& host) {
    HistogramOptions options;
    options.bins = 2;
    options.custom = &functions();
    HistogramArguments arguments;
    arguments.output = upload(Words{9, 9});
    arguments.count = 4;
    arguments.custom = words_and_factor();
    host.run(must(Histogram::create(host.device, options)), arguments);
    REQUIRE(holds(arguments.output, Words{1, 2}));
}

void use_device(const Host& host) {
    count_bytes(host);
    scan_segments_of_bytes_into_floats(host);
    compact_wide_integers(host);
    scan_with_load_and_store(host);
    reduce_with_load(host);
    compact_with_keep_and_store(host);
    count_with_key(host);

    SortOptions options;
    options.layout = Layout::segments;
    REQUIRE(must(Sort::create(host.device, options)).max_segments() >= 4);
}

void use_vulkan() {
    const test_vulkan handles = test_host_vulkan();
    vulkan::AttachInfo info;
    info.adapter = {handles.get_instance_proc_addr, handles.instance, handles.physical_device,
                    VK_API_VERSION_1_0};
    info.device = handles.device;
    const vulkan::Device device = must(vulkan::attach(info));
    vulkan::Encoder encoder(device);
    std::uint64_t serial = 0;
    use_device({device, [&](VkCommandBuffer commands) -> Encoder& {
                    encoder.begin(commands, ++serial);
                    return encoder;
                }});
}

void use_gl() {
    gl::AttachInfo info;
    info.get_proc_address = test_host_gl_loader;
    const gl::Device device = must(gl::attach(info));
    REQUIRE(!device.capabilities().needs_own_command_buffer);
    gl::Encoder encoder(device);
    use_device({device, [&](VkCommandBuffer /*none*/) -> Encoder& { return encoder; }});
}

void use_settables() {
    Settable<std::uint64_t> k = TopKArguments().k;
    REQUIRE(!k.is_set() && k == 0);
    k = 0;
    REQUIRE(k.is_set());
    k += 7;
    k -= 1;
    k *= 3;
    k /= 2;
    REQUIRE(std::min(k.value(), std::uint64_t{10}) == 9);
    const std::array<std::uint64_t, 4> steps = {k++, ++k, k--, --k};
    REQUIRE((steps == std::array<std::uint64_t, 4>{9, 11, 11, 9}));
    k = {};
    REQUIRE(!k.is_set() && k == 0);
    REQUIRE(!ReduceArguments().axis.is_set());
}

/// Hosts set fields by name, and by position.
template <typename Struct, typename... Fields>
void require_fields(Fields Struct::*... fields) {
    const Struct blank = {};
    const std::array<const void*, sizeof...(fields)> places = {&(blank.*fields)...};
    REQUIRE(std::is_sorted(places.begin(), places.end(), std::less()));
}

/// A struct that has grown is listed from the field that used to be its last.
void name_each_field() {
    require_fields(&HistogramOptions::bins, &HistogramOptions::type, &HistogramOptions::custom,
                   &HistogramOptions::gpu_count, &HistogramOptions::offsets);
    require_fields(&HistogramArguments::input, &HistogramArguments::output,
                   &HistogramArguments::count, &HistogramArguments::scratch,
                   &HistogramArguments::offsets, &HistogramArguments::gpu_count,
                   &HistogramArguments::custom);
    require_fields(&CustomArguments::buffers, &CustomArguments::constants);
    require_fields(&ScanArguments::output_strides, &ScanArguments::segments,
                   &ScanArguments::custom);
    require_fields(&ReduceArguments::indices, &ReduceArguments::custom);
    require_fields(&CompactOptions::indices, &CompactOptions::written_count,
                   &CompactOptions::custom);
    require_fields(&CompactArguments::capacity, &CompactArguments::written_count,
                   &CompactArguments::custom);
    require_fields(&Capabilities::indirect_dispatch, &Capabilities::needs_own_command_buffer);
    static_assert(max_custom_buffers >= 8 && max_custom_constant_bytes >= 32);
    static_assert(UPSWEEP_VERSION_NUMBER >= 300);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): one that escapes fails the test.
int main(int argc, char** argv) {
    REQUIRE(argc == 2);
    name_each_field();
    use_settables();
    test_host_open(argv[1]);
    if (std::string(argv[1]) == "vulkan") {
        use_vulkan();
    } else {
        use_gl();
    }
    test_host_close();
}
