// Uses all of the C++ API of upsweep 0.2.0. Never edit this file.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <upsweep/compiler.hpp>
#include <upsweep/gl.hpp>
#include <upsweep/standalone.hpp>
#include <upsweep/upsweep.hpp>
#include <upsweep/vulkan.hpp>

#include "test_host.h"
#include "twice_kernel.hpp"
#include "xor_operator.hpp"

#define REQUIRE(condition) require((condition), "line " + std::to_string(__LINE__))

namespace {

using namespace upsweep;
using Words = std::vector<std::uint32_t>;
using Bytes = std::vector<std::uint8_t>;
using Floats = std::vector<float>;
using Extents = std::vector<std::uint64_t>;
using Steps = std::vector<std::int64_t>;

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

/// One API's way to name a buffer and to run a recording.
struct Host {
    const Device& device;
    std::function<Range(upsweep_range)> range;
    std::function<void(const std::function<void(Encoder&)>&)> submit;

    [[nodiscard]] Range allocate(std::uint64_t bytes) const {
        return range(test_host_upload(nullptr, bytes));
    }

    template <typename T>
    [[nodiscard]] Range upload(const std::vector<T>& items) const {
        return range(test_host_upload(items.data(), items.size() * sizeof(T)));
    }

    template <typename Operation, typename Arguments>
    void record(const Operation& operation, const Arguments& arguments) const {
        REQUIRE(operation.max_count() >= arguments.count);
        must(operation.check(arguments));
        submit([&](Encoder& encoder) { must(operation.record(encoder, arguments)); });
    }

    template <typename Operation, typename Options, typename Arguments>
    void run(const Options& options, Arguments arguments) const {
        const Operation operation = must(Operation::create(device, options));
        arguments.scratch = allocate(operation.scratch_size(arguments.count));
        record(operation, arguments);
    }
};

template <typename T>
bool holds(const Range& range, const std::vector<T>& expected) {
    std::vector<T> items(range.size / sizeof(T));
    test_host_download({range.buffer, range.offset, range.size}, items.data());
    return items == expected;
}

void scan_between_resets(const Host& host) {
    ScanOptions options;
    options.type = Type::u64;
    options.kind = Kind::inclusive;
    options.op = Op::add;
    options.layout = Layout::reset_list;
    options.algorithm = Algorithm::automatic;
    const std::array<std::uint64_t, 1> resets = {2};
    ScanArguments arguments;
    arguments.input = host.upload(Words{1, 0, 2, 0, 3, 0, 4, 0});
    arguments.output = host.upload(Words(8));
    arguments.count = 4;
    arguments.initial = Value(std::uint64_t{100});
    arguments.total = host.upload(Words{9, 9});
    arguments.resets = resets;
    host.run<Scan>(options, arguments);
    REQUIRE(holds(arguments.output, Words{101, 0, 103, 0, 3, 0, 7, 0}));
    REQUIRE(holds(arguments.total, Words{7, 0}));

    options.reverse = true;
    const Result<Scan> refused = Scan::create(host.device, options);
    REQUIRE(!refused && refused.error().code == ErrorCode::unsupported);
}

void reduce_with_an_operator(const Host& host, const CustomOperator& exclusive_or) {
    REQUIRE(exclusive_or.words == 1 && exclusive_or.input_words == 1);
    ReduceOptions options;
    options.custom = &exclusive_or;
    ReduceArguments arguments;
    arguments.input = host.upload(Words{1, 3, 12});
    arguments.output = host.upload(Words{0});
    arguments.count = 3;
    arguments.initial = host.upload(Words{32});
    host.run<Reduce>(options, arguments);
    REQUIRE(holds(arguments.output, Words{46}));
}

void drop_restart_indices(const Host& host) {
    CompactOptions options;
    options.keep = Keep::not_equal;
    const std::uint32_t restart = 0xFFFFFFFF;
    CompactArguments arguments;
    arguments.input = host.upload(Words{5, restart, 6});
    arguments.output = host.upload(Words{9, 9, 9});
    arguments.count = 3;
    arguments.kept_count = host.upload(Words{0});
    arguments.operand = Value(&restart, sizeof(restart));
    REQUIRE(arguments.operand.bytes() == 4 && *arguments.operand.data() == restart);
    host.run<Compact>(options, arguments);
    REQUIRE(holds(arguments.output, Words{5, 6, 9}));
    REQUIRE(holds(arguments.kept_count, Words{2}));
}

void sort_by_bits_with_a_payload(const Host& host) {
    SortOptions options;
    options.payload_words = 1;
    options.descending = true;
    SortArguments arguments;
    arguments.input = arguments.output = host.upload(Words{0x12, 0x07, 0x31});
    arguments.payload_input = host.upload(Words{10, 20, 30});
    arguments.payload_output = host.upload(Words{0, 0, 0});
    arguments.count = 3;
    arguments.bits = BitRange{0, 4};
    host.run<Sort>(options, arguments);
    REQUIRE(holds(arguments.output, Words{0x07, 0x12, 0x31}));
    REQUIRE(holds(arguments.payload_output, Words{20, 10, 30}));
}

void dispatch_a_kernel(const Host& host) {
    const std::uint32_t threads = 2;
    KernelOptions options;
    options.specialization = Span<std::uint32_t>(&threads, 1);
    const Span<std::uint32_t> span = options.specialization;
    REQUIRE(!span.empty() && span.size() == 1 && span[0] == 2 && span.data() == span.begin() &&
            span.end() == span.begin() + 1);
    const Kernel kernel = must(Kernel::create(host.device, twice_kernel(), options));
    const std::uint32_t extra = 1;
    Dispatch dispatch;
    dispatch.buffers[0] = host.upload(Words{0, 1, 2, 3});
    dispatch.workgroups = {2, 1, 1};
    dispatch.constants = &extra;
    dispatch.constant_bytes = sizeof(extra);
    host.submit([&](Encoder& encoder) {
        must(encoder.dispatch(kernel, dispatch));
        must(encoder.barrier());
        must(encoder.dispatch(kernel, dispatch));
    });
    REQUIRE(holds(dispatch.buffers[0], Words{3, 7, 11, 15}));
}

void scan_strided_bytes_with_carries(const Host& host) {
    ScanOptions options;
    options.type = Type::u8;
    options.layout = Layout::tensor_axis;
    options.output_type = Type::u32;
    options.strided = true;
    options.line_carries = true;
    const Extents shape = {2, 2};
    const Steps from = {4, 1};
    const Steps to = {4, 8};
    ScanArguments arguments;
    arguments.input = host.upload(Bytes{200, 100, 9, 9, 1, 2, 9, 9});
    arguments.output = host.upload(Words(4));
    arguments.count = 4;
    arguments.initial = host.upload(Words{1000, 2000});
    arguments.total = host.upload(Words(2));
    arguments.shape = shape;
    arguments.axis = 1;
    arguments.input_strides = Strides(from);
    arguments.output_strides = to;
    host.run<Scan>(options, arguments);
    REQUIRE(holds(arguments.output, Words{1200, 2001, 1300, 2003}));
    REQUIRE(holds(arguments.total, Words{1300, 2003}));
}

void count_flags_between_byte_heads(const Host& host) {
    ScanOptions options;
    options.type = Type::flag;
    options.layout = Layout::head_flags;
    options.algorithm = Algorithm::one_workgroup;
    options.byte_flags = true;
    ScanArguments arguments;
    arguments.input = host.upload(Bytes{7, 255, 1, 0});
    arguments.output = host.upload(Words(4));
    arguments.count = 4;
    arguments.heads = host.upload(Bytes{0, 0, 2, 0});
    host.run<Scan>(options, arguments);
    REQUIRE(holds(arguments.output, Words{1, 2, 1, 1}));
}

void scan_monotonely(const Host& host) {
    ScanOptions options;
    options.type = Type::f32;
    options.monotone = true;
    ScanArguments arguments;
    arguments.input = host.upload(Floats{0.5F, 0, 0.25F, 0});
    arguments.output = host.upload(Floats(4));
    arguments.count = 4;
    host.run<Scan>(options, arguments);
    REQUIRE(holds(arguments.output, Floats{0.5F, 0.5F, 0.75F, 0.75F}));

    options.reverse = true;
    REQUIRE(!Scan::create(host.device, options));
}

void reduce_strided_bytes(const Host& host) {
    ReduceOptions options;
    options.type = Type::u8;
    options.output_type = Type::u32;
    options.layout = Layout::tensor_axis;
    options.strided = true;
    const Extents shape = {2, 2};
    const Steps from = {4, 1};
    const Steps to = {8};
    ReduceArguments arguments;
    arguments.input = host.upload(Bytes{200, 100, 9, 9, 1, 2, 9, 9});
    arguments.output = host.upload(Words{9, 9, 9});
    arguments.count = 4;
    arguments.shape = shape;
    arguments.axis = -1;
    arguments.input_strides = from;
    arguments.output_strides = to;
    host.run<Reduce>(options, arguments);
    REQUIRE(holds(arguments.output, Words{300, 9, 3}));
}

void find_maxima_of_segments(const Host& host) {
    ReduceOptions options;
    options.op = Op::argmax;
    options.layout = Layout::segments;
    ReduceArguments arguments;
    arguments.input = host.upload(Words{8, 1, 5, 5});
    arguments.output = host.upload(Words{9, 9});
    arguments.count = 4;
    arguments.segments = Segments{host.upload(Words{1, 1, 4}), 2};
    arguments.indices = host.upload(Words(2));
    host.run<Reduce>(options, arguments);
    REQUIRE(holds(arguments.indices, Words{no_index, 1}));
    REQUIRE(holds(arguments.output, Words{9, 5}));
}

void index_byte_flags(const Host& host) {
    CompactOptions options;
    options.byte_flags = true;
    options.indices = true;
    CompactArguments arguments;
    arguments.count = 4;
    arguments.kept_count = host.upload(Words(1));
    arguments.flags = host.upload(Bytes{0, 3, 1, 1});
    arguments.indices = host.upload(Words{9, 9, 9});
    arguments.capacity = 2;
    host.run<Compact>(options, arguments);
    REQUIRE(holds(arguments.indices, Words{1, 2, 9}));
    REQUIRE(holds(arguments.kept_count, Words{3}));
}

void sort_rows_and_segments(const Host& host) {
    SortOptions options;
    options.layout = Layout::tensor_axis;
    options.indices = true;
    const Extents shape = {2, 2};
    SortArguments arguments;
    arguments.input = host.upload(Words{4, 3, 1, 2});
    arguments.count = 4;
    arguments.shape = shape;
    arguments.indices = host.upload(Words{9, 9, 9, 9});
    host.run<Sort>(options, arguments);
    REQUIRE(holds(arguments.indices, Words{1, 0, 0, 1}));

    options.layout = Layout::segments;
    arguments.shape = {};
    arguments.segments = {host.upload(Words{0, 3, 4}), 2};
    host.run<Sort>(options, arguments);
    REQUIRE(holds(arguments.indices, Words{2, 1, 0, 0}));
}

void take_the_top_of_rows(const Host& host) {
    TopKOptions options;
    options.type = Type::u32;
    options.payload_words = 1;
    options.descending = true;
    options.indices = true;
    const TopK top = must(TopK::create(host.device, options));
    const Extents shape = {2, 2};
    TopKArguments arguments;
    arguments.input = host.upload(Words{0x12, 0x07, 0x31, 0x41});
    arguments.output = host.upload(Words(2));
    arguments.count = 4;
    arguments.k = 1;
    arguments.shape = shape;
    arguments.indices = host.upload(Words(2));
    arguments.payload_input = host.upload(Words{10, 20, 30, 40});
    arguments.payload_output = host.upload(Words(2));
    arguments.bits = BitRange{0, 4};
    REQUIRE(top.scratch_size(arguments) <= top.scratch_size(arguments.count));
    arguments.scratch = host.allocate(top.scratch_size(arguments));
    host.record(top, arguments);
    REQUIRE(holds(arguments.output, Words{0x07, 0x31}));
    REQUIRE(holds(arguments.indices, Words{1, 0}));
    REQUIRE(holds(arguments.payload_output, Words{20, 30}));
}

void size_a_dispatch_by_runs(const Host& host) {
    KeyRunsOptions options;
    options.type = Type::u32;
    options.gpu_count = true;
    options.algorithm = Algorithm::multi_pass;
    KeyRunsArguments arguments;
    arguments.input = host.upload(Words{0x11, 0x21, 0x02, 0x03, 0x04});
    arguments.output = host.upload(Words(5));
    arguments.count = 5;
    arguments.run_count = host.upload(Words(1));
    arguments.offsets = host.upload(Words(6));
    arguments.bits = BitRange{0, 4};
    arguments.gpu_count = host.upload(Words{4});
    host.run<KeyRuns>(options, arguments);
    REQUIRE(holds(arguments.output, Words{0x11, 0x02, 0x03, 0, 0}));
    REQUIRE(holds(arguments.offsets, Words{0, 2, 3, 4, 0, 0}));

    const DispatchSize size = must(DispatchSize::create(host.device, DispatchSizeOptions{2}));
    REQUIRE(size.scratch_size(5) == 0);
    const DispatchSizeArguments sizing{arguments.run_count, host.upload(Words(3)), 5};
    host.record(size, sizing);
    REQUIRE(holds(sizing.output, Words{2, 1, 1}));
}

void use_device(const Host& host, Api api) {
    REQUIRE(host.device.capabilities().api == api);
    scan_between_resets(host);
    reduce_with_an_operator(host, xor_operator());
    drop_restart_indices(host);
    sort_by_bits_with_a_payload(host);
    dispatch_a_kernel(host);
    scan_strided_bytes_with_carries(host);
    count_flags_between_byte_heads(host);
    scan_monotonely(host);
    reduce_strided_bytes(host);
    find_maxima_of_segments(host);
    index_byte_flags(host);
    sort_rows_and_segments(host);
    take_the_top_of_rows(host);
    size_a_dispatch_by_runs(host);
    const auto mistake = compiler::compile_operator("\nnonsense", "mine.glsl");
    REQUIRE(!mistake && mistake.error().message.find("mine.glsl") != std::string::npos);
}

void run_commands(std::function<void(VkCommandBuffer)> record) {
    test_host_run([](VkCommandBuffer commands,
                     void* user) { (*static_cast<decltype(record)*>(user))(commands); },
                  &record);
}

void use_vulkan() {
    const test_vulkan handles = test_host_vulkan();
    vulkan::AttachInfo info;
    info.adapter = {handles.get_instance_proc_addr, handles.instance, handles.physical_device,
                    VK_API_VERSION_1_0};
    info.device = handles.device;
    REQUIRE(!must(vulkan::recommended_features(info.adapter)).subgroup_size_control);
    const vulkan::Device device = must(vulkan::attach(info));
    vulkan::Encoder encoder(device);
    std::uint64_t serial = 0;
    const auto range = [](upsweep_range given) {
        VkBuffer buffer = VK_NULL_HANDLE;
        std::memcpy(&buffer, &given.buffer, sizeof(given.buffer));
        return vulkan::range(buffer, given.offset, given.size);
    };
    const auto run = [&](const auto& recording) {
        run_commands([&](VkCommandBuffer commands) {
            encoder.begin(commands, ++serial);
            recording(encoder);
        });
        encoder.release(serial);
    };
    use_device({device, range, run}, Api::vulkan);
}

void use_gl(Api api) {
    gl::AttachInfo info;
    info.get_proc_address = test_host_gl_loader;
    gl::Device device = must(gl::attach(info));
    gl::Encoder encoder(device);
    const auto range = [](upsweep_range given) {
        return gl::range(static_cast<std::uint32_t>(given.buffer), given.offset, given.size);
    };
    const auto run = [&](const auto& recording) {
        run_commands([&](VkCommandBuffer /*none*/) { recording(encoder); });
    };
    use_device({device, range, run}, api);
    device.abandon();
    REQUIRE(encoder.barrier().error().code == ErrorCode::device_lost);
}

void use_standalone(Api api) {
    standalone::Gpu gpu = must(standalone::open(api, standalone::Options()));
    REQUIRE(must(standalone::list_devices(api)).front().name == gpu.info().name);
    REQUIRE(must(gpu.inclusive_scan(Words({1, 2, 3}))) == Words({1, 3, 6}));

    const standalone::Buffer buffer = must(gpu.create_buffer(4));
    std::uint32_t word = 7;
    must(gpu.write(buffer.range(), &word));
    const Kernel kernel = must(Kernel::create(gpu.device(), twice_kernel()));
    const std::uint32_t extra = 0;
    const standalone::Recording twice = [&](Encoder& encoder) {
        return encoder.dispatch(kernel, {{buffer.range()}, {1, 1, 1}, &extra, sizeof(extra)});
    };
    must(gpu.run(twice));
    REQUIRE(must(gpu.time(twice, 2)).size() == 2);
    must(gpu.read(buffer.range(), &word));
    REQUIRE(word == 56);
}

/// Hosts set fields by name, and by position.
template <typename Struct, typename... Fields>
void require_fields(Fields Struct::*... fields) {
    const Struct blank = {};
    const std::array<const void*, sizeof...(fields)> places = {&(blank.*fields)...};
    REQUIRE(places.front() == &blank && std::is_sorted(places.begin(), places.end(), std::less()));
}

/// Hosts store enumerators as numbers.
template <typename Enum>
void require_numbers(int number, std::initializer_list<Enum> enumerators) {
    for (const Enum enumerator : enumerators) {
        REQUIRE(static_cast<int>(enumerator) == number++);
    }
}

void name_each_field() {
    require_fields(&Error::code, &Error::message);
    require_fields(&Range::buffer, &Range::offset, &Range::size);
    require_fields(&Capabilities::api, &Capabilities::name, &Capabilities::max_invocations,
                   &Capabilities::max_shared_bytes, &Capabilities::max_storage_buffers,
                   &Capabilities::max_workgroups, &Capabilities::max_binding_bytes,
                   &Capabilities::offset_alignment, &Capabilities::subgroup_size,
                   &Capabilities::f64, &Capabilities::single_pass,
                   &Capabilities::indirect_dispatch);
    require_fields(&KernelOptions::specialization, &KernelOptions::subgroups);
    require_fields(&Dispatch::buffers, &Dispatch::workgroups, &Dispatch::constants,
                   &Dispatch::constant_bytes, &Dispatch::indirect);
    require_fields(&ScanOptions::type, &ScanOptions::kind, &ScanOptions::op, &ScanOptions::custom,
                   &ScanOptions::layout, &ScanOptions::reverse, &ScanOptions::in_place,
                   &ScanOptions::gpu_count, &ScanOptions::reproducible, &ScanOptions::algorithm,
                   &ScanOptions::output_type, &ScanOptions::byte_flags, &ScanOptions::strided,
                   &ScanOptions::line_carries, &ScanOptions::monotone);
    require_fields(&ScanArguments::input, &ScanArguments::output, &ScanArguments::count,
                   &ScanArguments::scratch, &ScanArguments::initial, &ScanArguments::total,
                   &ScanArguments::gpu_count, &ScanArguments::heads, &ScanArguments::resets,
                   &ScanArguments::shape, &ScanArguments::axis, &ScanArguments::input_strides,
                   &ScanArguments::output_strides);
    require_fields(&ReduceOptions::type, &ReduceOptions::op, &ReduceOptions::custom,
                   &ReduceOptions::gpu_count, &ReduceOptions::output_type, &ReduceOptions::layout,
                   &ReduceOptions::strided);
    require_fields(&ReduceArguments::input, &ReduceArguments::output, &ReduceArguments::count,
                   &ReduceArguments::scratch, &ReduceArguments::initial,
                   &ReduceArguments::gpu_count, &ReduceArguments::shape, &ReduceArguments::axis,
                   &ReduceArguments::input_strides, &ReduceArguments::output_strides,
                   &ReduceArguments::segments, &ReduceArguments::indices);
    require_fields(&CompactOptions::type, &CompactOptions::keep, &CompactOptions::element_words,
                   &CompactOptions::gpu_count, &CompactOptions::algorithm,
                   &CompactOptions::byte_flags, &CompactOptions::indices);
    require_fields(&CompactArguments::input, &CompactArguments::output, &CompactArguments::count,
                   &CompactArguments::scratch, &CompactArguments::kept_count,
                   &CompactArguments::flags, &CompactArguments::operand,
                   &CompactArguments::gpu_count, &CompactArguments::indices,
                   &CompactArguments::capacity);
    require_fields(&SortOptions::type, &SortOptions::payload_words, &SortOptions::descending,
                   &SortOptions::gpu_count, &SortOptions::algorithm, &SortOptions::layout,
                   &SortOptions::indices);
    require_fields(&SortArguments::input, &SortArguments::output, &SortArguments::count,
                   &SortArguments::scratch, &SortArguments::payload_input,
                   &SortArguments::payload_output, &SortArguments::bits, &SortArguments::gpu_count,
                   &SortArguments::shape, &SortArguments::segments, &SortArguments::indices);
    require_fields(&Segments::offsets, &Segments::count);
    require_fields(&TopKOptions::type, &TopKOptions::payload_words, &TopKOptions::descending,
                   &TopKOptions::indices);
    require_fields(&TopKArguments::input, &TopKArguments::output, &TopKArguments::count,
                   &TopKArguments::scratch, &TopKArguments::k, &TopKArguments::shape,
                   &TopKArguments::indices, &TopKArguments::payload_input,
                   &TopKArguments::payload_output, &TopKArguments::bits);
    require_fields(&KeyRunsOptions::type, &KeyRunsOptions::gpu_count, &KeyRunsOptions::algorithm);
    require_fields(&KeyRunsArguments::input, &KeyRunsArguments::output, &KeyRunsArguments::count,
                   &KeyRunsArguments::scratch, &KeyRunsArguments::run_count,
                   &KeyRunsArguments::offsets, &KeyRunsArguments::bits,
                   &KeyRunsArguments::gpu_count);
    require_fields(&DispatchSizeOptions::items_per_workgroup);
    require_fields(&DispatchSizeArguments::gpu_count, &DispatchSizeArguments::output,
                   &DispatchSizeArguments::count);
    require_fields(&BitRange::low, &BitRange::high);
    require_fields(&vulkan::Features::f64, &vulkan::Features::subgroup_size_control,
                   &vulkan::Features::push_descriptors);
    require_fields(&vulkan::Adapter::get_instance_proc_addr, &vulkan::Adapter::instance,
                   &vulkan::Adapter::physical_device, &vulkan::Adapter::api_version);
    require_fields(&vulkan::AttachInfo::adapter, &vulkan::AttachInfo::device,
                   &vulkan::AttachInfo::features, &vulkan::AttachInfo::allow_subgroups,
                   &vulkan::AttachInfo::allow_single_pass,
                   &vulkan::AttachInfo::allow_indirect_dispatch, &vulkan::AttachInfo::debug_labels,
                   &vulkan::AttachInfo::pipeline_cache, &vulkan::AttachInfo::allocation_callbacks);
    require_fields(&gl::AttachInfo::get_proc_address, &gl::AttachInfo::restore_state,
                   &gl::AttachInfo::allow_subgroups, &gl::AttachInfo::allow_single_pass,
                   &gl::AttachInfo::debug_labels);
    require_fields(&standalone::DeviceInfo::name, &standalone::DeviceInfo::driver,
                   &standalone::DeviceInfo::version);
    require_fields(&standalone::Options::device, &standalone::Options::allow_subgroups,
                   &standalone::Options::minimum_limits, &standalone::Options::validate);
}

void name_each_constant() {
    require_numbers(1, {ErrorCode::invalid_argument, ErrorCode::unsupported, ErrorCode::too_large,
                        ErrorCode::out_of_memory, ErrorCode::device_lost, ErrorCode::unavailable,
                        ErrorCode::failed});
    require_numbers(0, {Api::vulkan, Api::gl, Api::gles});
    require_numbers(0, {Type::u32, Type::i32, Type::f32, Type::u64, Type::i64, Type::f64,
                        Type::uvec4, Type::ivec4, Type::vec4, Type::u8, Type::i8, Type::u16,
                        Type::i16, Type::f16, Type::bf16, Type::flag});
    require_numbers(0, {Op::add, Op::mul, Op::min, Op::max, Op::affine2d, Op::argmin, Op::argmax});
    require_numbers(0, {Algorithm::automatic, Algorithm::single_pass, Algorithm::multi_pass,
                        Algorithm::one_workgroup});
    require_numbers(0, {Kind::inclusive, Kind::exclusive});
    require_numbers(0, {Layout::flat, Layout::head_flags, Layout::reset_list, Layout::tensor_axis,
                        Layout::segments});
    require_numbers(0, {Keep::flagged, Keep::equal, Keep::not_equal, Keep::less,
                        Keep::greater_equal, Keep::greater, Keep::less_equal});
    static_assert(max_bindings >= 8 && max_constant_bytes >= 128 && max_element_words >= 16);
    static_assert(std::is_same_v<decltype(no_index), const std::uint32_t>);
    static_assert(UPSWEEP_VERSION_NUMBER >= 200);
    static_assert(UPSWEEP_VERSION_NUMBER == UPSWEEP_VERSION_MAJOR * 10000 +
                                                UPSWEEP_VERSION_MINOR * 100 +
                                                UPSWEEP_VERSION_PATCH);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): one that escapes fails the test.
int main(int argc, char** argv) {
    REQUIRE(argc == 2);
    name_each_field();
    name_each_constant();
    const std::string name = argv[1];
    test_host_open(name.c_str());
    const Api gl_api = name == "gl" ? Api::gl : Api::gles;
    if (name == "vulkan") {
        use_vulkan();
    } else {
        use_gl(gl_api);
    }
    test_host_close();
    use_standalone(name == "vulkan" ? Api::vulkan : gl_api);
}
