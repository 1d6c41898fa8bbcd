// Uses all that upsweep 0.2.0 added to the C++ API. Never edit this file.

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <upsweep/standalone.hpp>
#include <upsweep/upsweep.hpp>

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

struct Host {
    standalone::Gpu gpu;
    std::vector<standalone::Buffer> buffers = {};

    Range allocate(std::uint64_t bytes) {
        return buffers.emplace_back(must(gpu.create_buffer(bytes))).range();
    }

    template <typename T>
    Range upload(const std::vector<T>& items) {
        const Range range = allocate(items.size() * sizeof(T));
        must(gpu.write(range, items.data()));
        return range;
    }

    template <typename T>
    bool holds(const Range& range, const std::vector<T>& expected) {
        std::vector<T> items(range.size / sizeof(T));
        must(gpu.read(range, items.data()));
        return items == expected;
    }

    template <typename Operation, typename Arguments>
    void record(const Operation& operation, const Arguments& arguments) {
        REQUIRE(operation.max_count() >= arguments.count);
        must(operation.check(arguments));
        must(gpu.run([&](Encoder& encoder) { return operation.record(encoder, arguments); }));
    }

    template <typename Operation, typename Options, typename Arguments>
    void run(const Options& options, Arguments arguments) {
        const Operation operation = must(Operation::create(gpu.device(), options));
        arguments.scratch = allocate(operation.scratch_size(arguments.count));
        record(operation, arguments);
    }
};

void scan_strided_bytes_with_carries(Host& host) {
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
    REQUIRE(host.holds(arguments.output, Words{1200, 2001, 1300, 2003}));
    REQUIRE(host.holds(arguments.total, Words{1300, 2003}));
}

void count_flags_between_byte_heads(Host& host) {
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
    REQUIRE(host.holds(arguments.output, Words{1, 2, 1, 1}));
}

void scan_monotonely(Host& host) {
    ScanOptions options;
    options.type = Type::f32;
    options.monotone = true;
    ScanArguments arguments;
    arguments.input = host.upload(Floats{0.5F, 0, 0.25F, 0});
    arguments.output = host.upload(Floats(4));
    arguments.count = 4;
    host.run<Scan>(options, arguments);
    REQUIRE(host.holds(arguments.output, Floats{0.5F, 0.5F, 0.75F, 0.75F}));

    options.reverse = true;
    REQUIRE(!Scan::create(host.gpu.device(), options));
}

void reduce_strided_bytes(Host& host) {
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
    REQUIRE(host.holds(arguments.output, Words{300, 9, 3}));
}

void find_maxima_of_segments(Host& host) {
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
    REQUIRE(host.holds(arguments.indices, Words{no_index, 1}));
    REQUIRE(host.holds(arguments.output, Words{9, 5}));
}

void index_byte_flags(Host& host) {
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
    REQUIRE(host.holds(arguments.indices, Words{1, 2, 9}));
    REQUIRE(host.holds(arguments.kept_count, Words{3}));
}

void sort_rows_and_segments(Host& host) {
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
    REQUIRE(host.holds(arguments.indices, Words{1, 0, 0, 1}));

    options.layout = Layout::segments;
    arguments.shape = {};
    arguments.segments = {host.upload(Words{0, 3, 4}), 2};
    host.run<Sort>(options, arguments);
    REQUIRE(host.holds(arguments.indices, Words{2, 1, 0, 0}));
}

void take_the_top_of_rows(Host& host) {
    TopKOptions options;
    options.type = Type::u32;
    options.payload_words = 1;
    options.descending = true;
    options.indices = true;
    const TopK top = must(TopK::create(host.gpu.device(), options));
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
    REQUIRE(host.holds(arguments.output, Words{0x07, 0x31}));
    REQUIRE(host.holds(arguments.indices, Words{1, 0}));
    REQUIRE(host.holds(arguments.payload_output, Words{20, 30}));
}

void size_a_dispatch_by_runs(Host& host) {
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
    REQUIRE(host.holds(arguments.output, Words{0x11, 0x02, 0x03, 0, 0}));
    REQUIRE(host.holds(arguments.offsets, Words{0, 2, 3, 4, 0, 0}));

    const DispatchSize size = must(DispatchSize::create(host.gpu.device(), DispatchSizeOptions{2}));
    REQUIRE(size.scratch_size(5) == 0);
    const DispatchSizeArguments sizing{arguments.run_count, host.upload(Words(3)), 5};
    host.record(size, sizing);
    REQUIRE(host.holds(sizing.output, Words{2, 1, 1}));
}

/// Hosts set fields by name, and by position.
template <typename Struct, typename... Fields>
void require_order(Fields Struct::*... fields) {
    const Struct blank = {};
    const std::array<const void*, sizeof...(fields)> places = {&(blank.*fields)...};
    REQUIRE(std::is_sorted(places.begin(), places.end(), std::less()));
}

/// Hosts store enumerators as numbers.
template <typename Enum>
void require_numbers(int number, std::initializer_list<Enum> enumerators) {
    for (const Enum enumerator : enumerators) {
        REQUIRE(static_cast<int>(enumerator) == number++);
    }
}

void name_each_field() {
    require_order(&Segments::offsets, &Segments::count);
    require_order(&ScanOptions::algorithm, &ScanOptions::output_type, &ScanOptions::byte_flags,
                  &ScanOptions::strided, &ScanOptions::line_carries, &ScanOptions::monotone);
    require_order(&ScanArguments::axis, &ScanArguments::input_strides,
                  &ScanArguments::output_strides);
    require_order(&ReduceOptions::gpu_count, &ReduceOptions::output_type, &ReduceOptions::layout,
                  &ReduceOptions::strided);
    require_order(&ReduceArguments::gpu_count, &ReduceArguments::shape, &ReduceArguments::axis,
                  &ReduceArguments::input_strides, &ReduceArguments::output_strides,
                  &ReduceArguments::segments, &ReduceArguments::indices);
    require_order(&CompactOptions::algorithm, &CompactOptions::byte_flags,
                  &CompactOptions::indices);
    require_order(&CompactArguments::gpu_count, &CompactArguments::indices,
                  &CompactArguments::capacity);
    require_order(&SortOptions::algorithm, &SortOptions::layout, &SortOptions::indices);
    require_order(&SortArguments::gpu_count, &SortArguments::shape, &SortArguments::segments,
                  &SortArguments::indices);
    require_order(&TopKOptions::type, &TopKOptions::payload_words, &TopKOptions::descending,
                  &TopKOptions::indices);
    require_order(&TopKArguments::input, &TopKArguments::output, &TopKArguments::count,
                  &TopKArguments::scratch, &TopKArguments::k, &TopKArguments::shape,
                  &TopKArguments::indices, &TopKArguments::payload_input,
                  &TopKArguments::payload_output, &TopKArguments::bits);
    require_order(&KeyRunsOptions::type, &KeyRunsOptions::gpu_count, &KeyRunsOptions::algorithm);
    require_order(&KeyRunsArguments::input, &KeyRunsArguments::output, &KeyRunsArguments::count,
                  &KeyRunsArguments::scratch, &KeyRunsArguments::run_count,
                  &KeyRunsArguments::offsets, &KeyRunsArguments::bits,
                  &KeyRunsArguments::gpu_count);
    require_order(&DispatchSizeOptions::items_per_workgroup);
    require_order(&DispatchSizeArguments::gpu_count, &DispatchSizeArguments::output,
                  &DispatchSizeArguments::count);
}

void name_each_constant() {
    require_numbers(9,
                    {Type::u8, Type::i8, Type::u16, Type::i16, Type::f16, Type::bf16, Type::flag});
    require_numbers(5, {Op::argmin, Op::argmax});
    require_numbers(3, {Algorithm::one_workgroup});
    require_numbers(4, {Layout::segments});
    require_numbers(5, {Keep::greater, Keep::less_equal});
    static_assert(std::is_same_v<decltype(no_index), const std::uint32_t>);
    static_assert(UPSWEEP_VERSION_NUMBER >= 200);
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): one that escapes fails the test.
int main(int argc, char** argv) {
    REQUIRE(argc == 2);
    name_each_field();
    name_each_constant();
    const std::string name = argv[1];
    const Api gl_api = name == "gl" ? Api::gl : Api::gles;
    Host host{must(standalone::open(name == "vulkan" ? Api::vulkan : gl_api))};
    scan_strided_bytes_with_carries(host);
    count_flags_between_byte_heads(host);
    scan_monotonely(host);
    reduce_strided_bytes(host);
    find_maxima_of_segments(host);
    index_byte_flags(host);
    sort_rows_and_segments(host);
    take_the_top_of_rows(host);
    size_a_dispatch_by_runs(host);
}
